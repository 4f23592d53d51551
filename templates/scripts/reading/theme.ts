import { one } from "../dom";

/** The page follows the system until the reader chooses otherwise. */
export function enableTheme(): void {
  const toggle = one('[data-action="theme"]');
  const system = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement.dataset;
  const isDark = (): boolean => (root.theme ? root.theme === "dark" : system.matches);
  const show = (): void => toggle.setAttribute("aria-pressed", String(isDark()));
  toggle.addEventListener("click", () => {
    const dark = !isDark();
    root.theme = dark === system.matches ? "" : dark ? "dark" : "light";
    show();
    try {
      localStorage.setItem("lectern:theme", root.theme);
    } catch {
      // The choice then lasts for this page only.
    }
  });
  system.addEventListener("change", show);
  show();
}
