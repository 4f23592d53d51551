/** Added by lectern serve: reloads the page after a build, or shows errors over it. */

import { element } from "./dom";

interface News {
  version: string;
  errors: string;
}

const shown = document.currentScript?.dataset.version;
const placeKey = `lectern:place:${location.pathname}`;
const text = element("pre", { style: "margin:0;white-space:pre-wrap;font:inherit" });
// Styled inline, since there may be no good page yet to take a stylesheet from.
const overlay = element(
  "div",
  {
    id: "lectern.errors",
    role: "alert",
    tabindex: "0",
    style:
      "position:fixed;inset:auto 0 0;z-index:99;max-height:70vh;overflow:auto;padding:1rem 1.5rem;" +
      "background:#26140f;color:#ffe9e0;border-top:4px solid #e8623a;font:14px/1.5 ui-monospace,Menlo,Consolas,monospace",
  },
  element("p", { style: "margin:0 0 .75rem;font:600 15px system-ui,sans-serif" }, "The lessons have errors. Mend them and save."),
  text,
);

function hear(news: News): void {
  text.textContent = news.errors;
  if (news.errors) {
    document.body.append(overlay);
  } else if (news.version === shown) {
    overlay.remove();
  } else {
    try {
      sessionStorage.setItem(placeKey, String(scrollY));
    } catch {
      // The browser's own scroll restoration will have to do.
    }
    location.reload();
  }
}

function restorePlace(): void {
  try {
    const top = sessionStorage.getItem(placeKey);
    sessionStorage.removeItem(placeKey);
    if (top !== null) scrollTo({ top: Number(top), behavior: "instant" });
  } catch {
    // Likewise.
  }
}

// Browsers allow a host few connections, so a hidden tab gives its own up.
let events: EventSource | undefined;
function listen(): void {
  events?.close();
  if (document.hidden) return;
  events = new EventSource("/lectern/live");
  events.addEventListener("message", (event: MessageEvent<string>) => hear(JSON.parse(event.data) as News));
}

addEventListener("load", restorePlace);
document.addEventListener("visibilitychange", listen);
listen();
