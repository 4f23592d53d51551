import type { Store } from "../answers/store";
import { all, button, element, fill, one } from "../dom";
import { Desk } from "./desk";
import type { Playground } from "./playground";
import { checksView, headline, runView } from "./verdict";

type State = "new" | "running" | "passed" | "failed";

/** Keeps open the hints that the reader has opened. */
function rememberHints(section: HTMLElement, id: string, store: Store): void {
  const steps = all<HTMLDetailsElement>("details.hint, details.solution", section);
  const opened = (): number => [...steps, { open: false }].findIndex((step) => !step.open);
  for (const step of steps.slice(0, store.get(id).hints ?? 0)) step.open = true;
  for (const step of steps) {
    step.addEventListener("toggle", () => {
      if (opened() !== (store.get(id).hints ?? 0)) store.update(id, { hints: opened() });
    });
  }
}

/** A copy of a mistake's explanation, without ids or the controls of its code. */
function explanation(section: HTMLElement, mistake: number): Node[] {
  const copy = all(".mistake > .explanation", section)[mistake]?.cloneNode(true) as HTMLElement | undefined;
  if (!copy) return [];
  for (const named of all("[id]", copy)) named.removeAttribute("id");
  for (const tools of all(".tools", copy)) tools.remove();
  return [copy];
}

/** Makes an exercise one that can be answered. Saved code is shown, and never run unasked. */
export function enhanceExercise(section: HTMLElement, playground: Playground, store: Store): void {
  const id = section.id.slice("ex-".length);
  const live = "live" in section.dataset;
  const area = one<HTMLTextAreaElement>(":scope > .editor > textarea", section);
  const actions = one(":scope > .actions", section);
  const status = one(":scope > .verdict", section);
  const starter = area.defaultValue;
  const desk = new Desk(area, status, playground, () => void check());
  const { editor } = desk;
  const setState = (state: State): void => {
    section.dataset.state = state;
  };

  const check = async (): Promise<void> => {
    if (!live || desk.busy) return;
    const code = editor.code;
    setState("running");
    const reply = await desk.perform({ Action: "check", Exercise: id }, check);
    if (reply && !reply.Errors)
      fill(
        status,
        ...checksView(
          reply,
          (reply.Mistakes ?? []).flatMap((i) => explanation(section, i)),
        ),
      );
    if (reply?.Passed) store.update(id, { passed: code });
    // A verdict is about the code that was checked, which may have been edited since.
    if (code !== editor.code) outdate();
    setState(!reply || code !== editor.code ? "new" : reply.Passed ? "passed" : "failed");
  };
  const outdate = (): void => {
    if (status.querySelector(".headline.passed")) fill(status, headline("", "You have changed the answer since it passed."));
  };
  const run = async (): Promise<void> => {
    if (desk.busy) return;
    const [before, code] = [section.dataset.state as State, editor.code];
    setState("running");
    const reply = await desk.perform({ Action: "try", Exercise: id }, run);
    if (reply && !reply.Errors) fill(status, ...runView(reply));
    setState(code === editor.code ? before : "new");
  };

  /** Swaps the answer for other code, and keeps the answer for Restore. */
  const swap = (code: string): void => {
    const replaced = editor.code;
    if (code === replaced) return;
    editor.replace(code);
    const isStarter = replaced.replace(/\s/g, "") === starter.replace(/\s/g, "");
    if (!isStarter || code !== starter) store.update(id, { previous: isStarter ? undefined : replaced });
    if (!desk.busy) fill(status);
  };
  const blank = button("Next blank", "blank", () => editor.jump(), "quiet");
  const reset = button("Reset", "reset", () => swap(starter), "quiet");
  const restore = button("Restore my answer", "restore", () => swap(store.get(id).previous ?? editor.code), "quiet");
  const trouble = element("p", { class: "trouble", role: "alert" });
  const refresh = (): void => {
    blank.hidden = !editor.hasBlanks;
    restore.hidden = store.get(id).previous === undefined;
    section.classList.toggle("was-solved", store.get(id).passed !== undefined);
    if (trouble.textContent !== store.trouble) fill(trouble, store.trouble);
  };

  one('[data-action="check"]', actions).addEventListener("click", check);
  actions.querySelector('[data-action="try"]')?.addEventListener("click", run);
  actions.append(desk.stop, element("span", { class: "spacer" }), blank, ...(live ? [desk.format] : []), reset, restore);
  actions.after(trouble);
  area.addEventListener("input", () => {
    if (live) playground.warm();
    store.update(id, { code: editor.code === starter ? undefined : editor.code });
    if (section.dataset.state === "running") return;
    outdate();
    setState("new");
  });
  const load = (): void => {
    const saved = store.get(id);
    if ((saved.code ?? starter) === editor.code) return;
    editor.load(saved.code ?? starter);
    const solved = saved.passed === editor.code;
    fill(status, solved && headline("passed", "You solved this earlier."));
    if (!desk.busy) setState(solved ? "passed" : "new");
    refresh();
  };
  store.addEventListener("change", refresh);
  addEventListener("storage", load); // typed in another tab
  load();
  refresh();
  rememberHints(section, id, store);
}
