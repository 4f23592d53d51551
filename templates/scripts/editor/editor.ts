import { element } from "../dom";
import { highlight } from "./highlight";

const blanks = /_{4,}/g;

/**
 * A textarea with highlighting laid under it, which keeps the platform's own
 * undo, screen readers and phone keyboards.
 */
export class Editor {
  private readonly paint = element("div", { class: "paint", "aria-hidden": "true" });
  /** Tab edits only once the reader has begun to, so that tabbing through the page is not trapped. */
  private holdsTab = false;

  constructor(
    readonly area: HTMLTextAreaElement,
    private readonly submit: () => void,
  ) {
    const advice = "Ctrl+Enter runs. Tab goes to the next blank or indents; Esc, then Tab, leaves.";
    area.setAttribute("aria-description", advice);
    area.before(this.paint);
    area.parentElement?.classList.add("painted");
    area.parentElement?.after(element("p", { class: "keys", "aria-hidden": "true" }, advice));
    area.addEventListener("input", () => this.repaint());
    area.addEventListener("keydown", (event) => this.press(event));
    area.addEventListener("beforeinput", (event) => this.type(event));
    area.addEventListener("click", () => this.selectClickedBlank());
    area.addEventListener("blur", () => {
      this.holdsTab = false;
    });
    this.repaint();
  }

  get code(): string {
    return this.area.value;
  }

  get hasBlanks(): boolean {
    return this.code.includes("____");
  }

  /** Shows code without it counting as an edit. */
  load(code: string): void {
    this.area.value = code;
    this.repaint();
  }

  /** Replaces all the code, as one step that Ctrl+Z undoes. */
  replace(code: string): void {
    if (code === this.code) return;
    const caret = Math.min(this.area.selectionStart, code.length);
    this.edit(0, this.code.length, code);
    this.area.setSelectionRange(caret, caret);
  }

  markLines(lines: number[]): void {
    for (const [i, line] of [...this.paint.children].entries()) line.classList.toggle("wrong", lines.includes(i + 1));
  }

  goTo(line: number, column: number): void {
    const above = this.code.split("\n").slice(0, line - 1);
    const at = above.join("").length + above.length + column - 1;
    this.area.focus();
    this.area.setSelectionRange(at, at);
    this.selectClickedBlank();
  }

  /** Selects the next blank, or the one before. It wraps around. */
  jump(backward = false): void {
    const found = [...this.code.matchAll(blanks)];
    const { selectionStart, selectionEnd } = this.area;
    const next = backward
      ? (found.findLast((blank) => blank.index < selectionStart) ?? found.at(-1))
      : (found.find((blank) => blank.index >= selectionEnd) ?? found[0]);
    if (!next) return;
    this.area.focus();
    this.area.setSelectionRange(next.index, next.index + next[0].length);
    this.holdsTab = true;
  }

  private repaint(): void {
    this.paint.replaceChildren(...highlight(this.code));
    this.area.scrollTop = 0;
  }

  private selectClickedBlank(): void {
    this.holdsTab = true;
    const { selectionStart: at, selectionEnd } = this.area;
    const blank = [...this.code.matchAll(blanks)].find(({ index, 0: text }) => index <= at && at <= index + text.length);
    if (blank && at === selectionEnd) this.area.setSelectionRange(blank.index, blank.index + blank[0].length);
  }

  private edit(from: number, to: number, text: string): void {
    this.area.focus({ preventScroll: true });
    this.area.setSelectionRange(from, to);
    // Only this old command keeps the browser's undo history.
    if (!document.execCommand(text ? "insertText" : "delete", false, text)) {
      this.area.setRangeText(text, from, to, "end");
      this.area.dispatchEvent(new Event("input"));
    }
  }

  private lineStart(): number {
    return this.code.slice(0, this.area.selectionStart).lastIndexOf("\n") + 1;
  }

  private press(event: KeyboardEvent): void {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      this.submit();
    } else if (event.key === "Tab" && this.holdsTab && !event.ctrlKey && !event.altKey && !event.metaKey) {
      event.preventDefault();
      this.tab(event.shiftKey);
    } else if (event.key !== "Tab" && event.key !== "Shift") {
      this.holdsTab = event.key !== "Escape";
    }
  }

  private tab(backward: boolean): void {
    const { selectionStart: from, selectionEnd: to } = this.area;
    const start = this.lineStart();
    const manyLines = this.code.slice(from, to).includes("\n");
    const inIndent = from === to && from > 0 && !this.code.slice(start, from).trim();
    if (this.hasBlanks && !manyLines && !inIndent) {
      this.jump(backward);
    } else if (!manyLines && !backward) {
      this.edit(from, to, "\t");
    } else {
      const end = manyLines ? to : `${this.code}\n`.indexOf("\n", to);
      const lines = this.code.slice(start, end);
      const shifted = backward ? lines.replace(/^(\t| {1,4})/gm, "") : lines.replace(/^(?=.)/gm, "\t");
      if (shifted === lines) return;
      this.edit(start, end, shifted);
      const caret = Math.max(from + shifted.length - lines.length, start);
      this.area.setSelectionRange(manyLines ? start : caret, manyLines ? start + shifted.length : caret);
    }
  }

  /** Indents as the reader types. Phone keyboards send no key codes, so this goes by the input. */
  private type(event: InputEvent): void {
    const { selectionStart: from, selectionEnd: to } = this.area;
    const before = this.code.slice(this.lineStart(), from);
    const indent = /^[\t ]*/.exec(before)?.[0] ?? "";
    if (event.inputType === "insertLineBreak") {
      event.preventDefault();
      const opens = /[{([:]\s*$/.test(before);
      const inner = `\n${indent}${opens ? "\t" : ""}`;
      const closes = opens && /^[})\]]/.test(this.code.slice(to));
      this.edit(from, to, closes ? `${inner}\n${indent}` : inner);
      this.area.setSelectionRange(from + inner.length, from + inner.length);
    } else if (event.inputType === "insertText" && event.data === "}" && before === indent && indent.endsWith("\t")) {
      event.preventDefault();
      this.edit(from - 1, to, "}");
    }
  }
}
