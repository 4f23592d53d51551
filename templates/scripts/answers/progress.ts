import { all, count, element, fill, one } from "../dom";
import type { Store } from "./store";

/** Shows solved exercises in each list of lessons, and wires up export and import on the home page. */
export function showProgress(store: Store): void {
  const solvedOf = (ids: string[]): number => ids.filter((id) => store.get(id).passed !== undefined).length;
  const lessons = all("[data-exercises]").map((item) => {
    const mark = element("span", { class: "solved" });
    one("a", item).append(mark);
    return { ids: (item.dataset.exercises ?? "").split(" "), mark };
  });
  const show = (): void => {
    for (const { ids, mark } of lessons) {
      const solved = solvedOf(ids);
      mark.classList.toggle("all", solved === ids.length);
      fill(mark, solved > 0 && ` ${solved}/${ids.length}`, solved > 0 && element("span", { class: "unseen" }, " solved"));
    }
    const total = document.querySelector("[data-total]");
    const ids = [...new Set(lessons.flatMap((lesson) => lesson.ids))];
    if (total) fill(total, store.trouble || `You have solved ${solvedOf(ids)} of ${count(ids.length, "exercise")}.`);
  };
  store.addEventListener("change", show);
  addEventListener("pageshow", show);
  show();
  for (const panel of all(".progress[data-transfer]")) enableTransfer(panel, store);
}

function enableTransfer(panel: HTMLElement, store: Store): void {
  const status = one('[role="status"]', panel);
  const picker = one<HTMLInputElement>("input", panel);
  one('[data-action="export"]', panel).addEventListener("click", () => {
    const href = URL.createObjectURL(new Blob([store.export()], { type: "application/json" }));
    element("a", { href, download: "answers.json" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  one('[data-action="import"]', panel).addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const text = await picker.files?.[0]?.text();
    picker.value = "";
    if (text === undefined) return;
    try {
      fill(status, `Imported ${count(store.import(text), "answer")}. Where one replaced yours, the exercise can restore it.`);
    } catch (error) {
      fill(status, `${(error as Error).message} Nothing was changed.`);
    }
  });
}
