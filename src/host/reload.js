// The preview's own script: reloads the page after a change, and shows errors over it.

const OVERLAY_ID = "paperclub-error";
const script = document.querySelector("script[data-version]");
const shownVersion = script?.getAttribute("data-version");

/** @type {EventSource | undefined} */
let source;

/** @param {string | null} message */
function showError(message) {
  document.getElementById(OVERLAY_ID)?.remove();
  if (!message) return;
  const overlay = document.createElement("pre");
  overlay.id = OVERLAY_ID;
  overlay.setAttribute("role", "alert");
  overlay.tabIndex = 0;
  overlay.textContent = `error: ${message}\n\nThis goes away once the file is mended.`;
  overlay.style.cssText = `position: fixed; inset: auto 0 0; z-index: 2147483647; max-height: 70vh;
    margin: 0; padding: 1.5rem; overflow: auto; border-top: 4px solid #f66; border-radius: 0;
    background: #2a1214; color: #fff; font: 14px/1.5 ui-monospace, monospace; white-space: pre-wrap`;
  document.body.append(overlay);
}

// Browsers allow six connections to a host, so only visible tabs hold one.
function listenIfVisible() {
  source?.close();
  if (document.hidden) return;
  source = new EventSource("/__paperclub/events");
  source.addEventListener("message", (event) => {
    /** @type {{ version: string, error: string | null }} */
    const update = JSON.parse(event.data);
    if (update.version === shownVersion) showError(update.error);
    else location.reload();
  });
}

document.addEventListener("visibilitychange", listenIfVisible);
listenIfVisible();
