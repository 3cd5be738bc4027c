// What every page gains from JavaScript. All of them can be read without it.

/**
 * @param {string} selector
 * @param {ParentNode} [parent]
 * @returns {HTMLElement[]}
 */
const all = (selector, parent = document) => [...parent.querySelectorAll(selector)].filter((node) => node instanceof HTMLElement);

/** Moves sessions that ended since the site was built from "upcoming" to "past". */
function followTheDays() {
  /** @type {(moment: string | undefined) => boolean} */
  const isOver = (moment) => Date.parse(moment ?? "") <= Date.now();
  const cards = all("[data-next]");
  const next = cards.find((card) => !isOver(card.dataset.next));
  for (const card of cards) card.hidden = card !== next;
  for (const row of all("[data-list=ahead] > li")) {
    row.hidden = row.dataset.url === next?.dataset.url;
    if (!isOver(row.dataset.until)) continue;
    row.remove();
    // The home page looks back only on sessions that took place.
    all(row.matches(".scheduled") ? "[data-list=past], [data-list=held]" : "[data-list=past]")[0]?.prepend(row);
  }
  for (const phrase of all("[data-then]")) {
    if (isOver(phrase.dataset.until)) phrase.textContent = phrase.dataset.then ?? "";
  }
  for (const list of all("[data-list]")) {
    list.closest("section")?.toggleAttribute("hidden", !list.querySelector("li:not([hidden])"));
  }
  for (const note of all("[data-without-script]")) note.remove();
}

/** Adds the visitor's own time wherever it differs from the group's. */
function showLocalTimes() {
  for (const time of all("time[data-local]")) {
    const written = time.getAttribute("datetime") ?? "";
    const moment = new Date(written);
    const onVisitorsClock = new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000).toISOString();
    if (onVisitorsClock.slice(0, 16) === written.slice(0, 16)) continue;
    const isSameDay = onVisitorsClock.slice(0, 10) === written.slice(0, 10);
    const text = moment.toLocaleString(undefined, { weekday: isSameDay ? undefined : "short", hour: "numeric", minute: "2-digit" });
    const local = document.createElement("span");
    local.className = "local";
    local.textContent = time.dataset.local?.replace("{time}", text) ?? "";
    time.after(" ", local);
  }
}

/**
 * @param {string} label
 * @param {(button: HTMLButtonElement) => unknown} action
 * @returns {HTMLButtonElement}
 */
function button(label, action) {
  const element = document.createElement("button");
  element.type = "button";
  element.className = "button";
  element.textContent = label;
  element.addEventListener("click", () => action(element));
  return element;
}

/** @param {HTMLElement} cite */
function offerCitations(cite) {
  const { copy = "", copied = "", download = "", name = "" } = cite.dataset;
  const actions = document.createElement("p");
  actions.className = "actions";
  actions.setAttribute("aria-live", "polite");
  for (const source of all("pre", cite)) {
    const text = source.textContent ?? "";
    const format = source.previousElementSibling?.textContent;
    const copyLabel = `${copy} ${format}`;
    const copyButton = button(copyLabel, async (element) => {
      try {
        await navigator.clipboard.writeText(text);
        element.textContent = copied;
        setTimeout(() => (element.textContent = copyLabel), 1500);
      } catch {
        // There is no clipboard on plain HTTP, so leave the text ready for Ctrl+C.
        source.closest("details")?.setAttribute("open", "");
        getSelection()?.selectAllChildren(source);
      }
    });
    const link = document.createElement("a");
    link.className = "button";
    link.textContent = `${download} .${source.dataset.format}`;
    link.download = `${name.replace(/[^\w-]/g, "-")}.${source.dataset.format}`;
    link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    actions.append(copyButton, link);
  }
  cite.firstElementChild?.after(actions);
}

/** A formula wider than the screen scrolls, which has to work by keyboard too. */
function reachWideFormulas() {
  for (const formula of document.querySelectorAll("math")) {
    const box = formula.closest("[display=block], p, h1, h3, .papers, .sessions, .prose > *");
    if (box && box.scrollWidth > box.clientWidth) box.setAttribute("tabindex", "0");
  }
}

document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLElement && event.target.matches("input, textarea, select, [contenteditable]");
  if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  all("input[name=q]")[0]?.focus();
});

// A tab on a phone may stay open for weeks.
document.addEventListener("visibilitychange", followTheDays);
followTheDays();
showLocalTimes();
reachWideFormulas();
all(".cite").forEach(offerCitations);
for (const place of all("[data-print]")) place.append(button(place.dataset.print ?? "", () => print()));
