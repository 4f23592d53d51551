import { button, element, one } from "../dom";

/** Copies the code as it is shown, so never a dropped Output comment. */
export function addCopyButton(code: HTMLElement): void {
  const copy = button("Copy", "copy", async () => {
    const shown = one("pre", code);
    try {
      await navigator.clipboard.writeText(shown.textContent ?? "");
      copy.textContent = "Copied";
    } catch {
      // A page on plain http has no clipboard.
      getSelection()?.selectAllChildren(shown);
      copy.textContent = document.execCommand("copy") ? "Copied" : "Selected";
    }
    setTimeout(() => {
      copy.textContent = "Copy";
    }, 1500);
  });
  copy.setAttribute("aria-live", "polite");
  code.prepend(element("div", { class: "tools" }, copy));
}
