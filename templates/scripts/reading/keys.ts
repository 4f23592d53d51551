/** Reports whether a key press is meant for the page, and not for a control on it. */
export function isPageKey(event: KeyboardEvent): boolean {
  const inControl = event.target instanceof Element && event.target.closest("input, textarea, select, dialog, [contenteditable]");
  return !(inControl || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey);
}

export function enableArrowKeys(): void {
  addEventListener("keydown", (event) => {
    const relation = { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
    // These scroll sideways, or are being worked in.
    const busy = event.target instanceof Element && event.target.closest("[tabindex], .cell, .exercise");
    if (relation && isPageKey(event) && !event.shiftKey && !busy) {
      document.querySelector<HTMLAnchorElement>(`.pager [rel="${relation}"]`)?.click();
    }
  });
}
