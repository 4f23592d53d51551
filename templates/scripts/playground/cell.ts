import { button, element, fill, one } from "../dom";
import { Desk } from "./desk";
import type { Playground } from "./playground";
import { runView } from "./verdict";

/** Lets the reader edit and run a lesson's cell. While they do, the lesson's own output is put away. */
export function enhanceCell(cell: HTMLElement, playground: Playground): void {
  const code = one(".code", cell);
  const original = one("pre", code).textContent ?? "";
  let opened: { panel: HTMLElement; desk: Desk } | undefined;

  const run = async (): Promise<void> => {
    const desk = open();
    if (desk.busy) return;
    const reply = await desk.perform({ Action: "run", Cell: Number(cell.dataset.cell) }, run);
    if (reply && !reply.Errors) fill(desk.status, ...runView(reply));
  };
  const close = (): void => {
    cell.classList.remove("editing");
    edit.focus({ preventScroll: true });
  };
  const create = (): { panel: HTMLElement; desk: Desk } => {
    const area = element(
      "textarea",
      { "aria-label": "The cell's code", spellcheck: "false", autocapitalize: "off", autocorrect: "off" },
      original,
    );
    const status = element("div", { class: "verdict", role: "status" });
    const actions = element("p", { class: "actions" });
    const panel = element("div", { class: "desk" }, element("div", { class: "editor" }, area), actions, status);
    const desk = new Desk(area, status, playground, () => void run());
    const reset = button("Reset", "reset", () => desk.editor.replace(original), "quiet");
    const spacer = element("span", { class: "spacer" });
    fill(
      actions,
      button("Run", "run", run, "primary"),
      desk.stop,
      spacer,
      desk.format,
      reset,
      button("Close", "close", close, "quiet"),
    );
    cell.append(panel);
    return { panel, desk };
  };
  const open = (): Desk => {
    opened ??= create();
    if (!cell.classList.contains("editing")) {
      cell.classList.add("editing");
      one('[data-action="run"]', opened.panel).focus({ preventScroll: true });
    }
    playground.warm();
    return opened.desk;
  };
  const edit = button("Edit", "edit", () => open().editor.area.focus({ preventScroll: true }));
  one(".tools", code).prepend(edit, button("Run", "run", run));
}
