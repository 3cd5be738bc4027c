// The search on the list of papers. Its whole state is in the URL.

import { Engine } from "./search-engine.js";

/** @typedef {import("./search-engine.js").Row} Row */

const PAGE_SIZE = 50;
const LISTED_AUTHORS = 8;
const FACET_OPTIONS = 200;
/** Abstracts are indexed this many at a time, so that typing stays smooth. */
const TEXTS_AT_ONCE = 200;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function one(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`search needs ${selector}`);
  return element;
}

const panel = one("#search", HTMLElement);
const browse = one("#browse", HTMLElement);
const input = one("input[name=q]", HTMLInputElement);
const status = one("#search [role=status]", HTMLElement);
const results = one("#search ul", HTMLElement);
const more = one("#search button", HTMLElement);
const facets = [...panel.querySelectorAll("select")];
const text = panel.dataset;

/** @type {Promise<Engine> | undefined} */
let loading;
let hasAskedForTexts = false;
let shown = PAGE_SIZE;

/**
 * @param {string} name
 * @returns {Promise<any>}
 */
async function load(name) {
  const reply = await fetch(`${text.root}search/${name}.json`);
  if (!reply.ok) throw new Error(`${name}: ${reply.status}`);
  return reply.json();
}

/** @param {Engine} engine */
async function addTexts(engine) {
  hasAskedForTexts = true;
  /** @type {string[]} */
  const texts = await load("text");
  for (const [paper, words] of texts.entries()) {
    if (!words) continue;
    engine.addText(paper, words);
    if (paper % TEXTS_AT_ONCE === 0) await new Promise((resume) => setTimeout(resume));
  }
  await update();
}

/**
 * @param {Engine} engine
 * @param {Row} row
 * @param {string} facet
 * @returns {string[]} The paper's values in a facet.
 */
function valuesOf({ library }, [, , , year, venue, topics, read], facet) {
  if (facet === "year") return year === null ? [] : [String(year)];
  if (facet === "venue") return venue === null ? [] : [library.venues[venue][0]];
  if (facet === "topic") return topics.map((topic) => library.topics[topic]);
  return [read ? "read" : "unread"];
}

/**
 * @param {HTMLSelectElement} facet
 * @param {Map<string, number>} counts
 * @param {string | null} chosen
 */
function showFacet(facet, counts, chosen) {
  const options = [...counts].sort(([a, m], [b, n]) => (facet.name === "year" ? Number(b) - Number(a) : n - m)).slice(0, FACET_OPTIONS);
  if (chosen && !options.some(([value]) => value === chosen)) options.push([chosen, counts.get(chosen) ?? 0]);
  /** @type {(value: string) => string} */
  const label = (value) => (facet.name === "status" ? (text[value] ?? value) : value);
  facet.replaceChildren(facet.options[0], ...options.map(([value, count]) => new Option(`${label(value)} (${count})`, value)));
  facet.value = chosen ?? "";
}

/**
 * @param {Engine} engine
 * @param {Row} row
 * @returns {HTMLElement}
 */
function resultItem(engine, row) {
  const [slug, title, authors, year, , , read] = row;
  const item = document.createElement("li");
  item.append(Object.assign(document.createElement("a"), { href: `${text.root}papers/${slug}/`, textContent: title, dir: "auto" }));
  if (read) item.append(" ", Object.assign(document.createElement("span"), { className: "badge", textContent: text.read }));
  const names = authors.split(", ");
  const byline = names.length > LISTED_AUTHORS ? `${names.slice(0, LISTED_AUTHORS - 3).join(", ")} ${text.etAl}` : authors;
  const printing = [...valuesOf(engine, row, "venue"), year ?? ""].join(" ").trim();
  item.append(Object.assign(document.createElement("p"), { textContent: [byline, printing].filter(Boolean).join(" · ") }));
  return item;
}

/**
 * @param {Engine} engine
 * @param {URLSearchParams} state
 */
function show(engine, state) {
  const matches = engine.search(state.get("q") ?? "").map((paper) => engine.library.papers[paper]);
  const chosen = facets.filter((facet) => state.get(facet.name)).map((facet) => [facet.name, state.get(facet.name) ?? ""]);
  /** @type {(ignored: string) => Row[]} */
  const passing = (ignored) => matches.filter((row) => chosen.every(([name, value]) => name === ignored || valuesOf(engine, row, name).includes(value)));
  for (const facet of facets) {
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const row of passing(facet.name)) {
      for (const value of valuesOf(engine, row, facet.name)) counts.set(value, (counts.get(value) ?? 0) + 1);
    }
    showFacet(facet, counts, state.get(facet.name));
  }
  const isSearching = chosen.length > 0 || Boolean(state.get("q")?.trim());
  const rows = isSearching ? passing("") : [];
  const summary = [text.none, text.one][rows.length] ?? text.many ?? "";
  browse.hidden = isSearching;
  status.textContent = isSearching ? summary.replace("{n}", String(rows.length)) : "";
  results.replaceChildren(...rows.slice(0, shown).map((row) => resultItem(engine, row)));
  more.hidden = rows.length <= shown;
}

async function update() {
  try {
    const engine = await (loading ??= load("index").then((library) => new Engine(library)));
    const state = new URLSearchParams(location.search);
    const start = performance.now();
    show(engine, state);
    performance.measure("search", { start });
    if (state.get("q") && !hasAskedForTexts) await addTexts(engine);
  } catch {
    loading = undefined;
    hasAskedForTexts = false;
    status.textContent = text.failed ?? "";
  }
}

/** @param {HTMLInputElement | HTMLSelectElement} control */
function remember(control) {
  const url = new URL(location.href);
  if (control.value) url.searchParams.set(control.name, control.value);
  else url.searchParams.delete(control.name);
  history.replaceState(null, "", url);
  shown = PAGE_SIZE;
  update();
}

input.addEventListener("input", () => remember(input));
input.form?.addEventListener("submit", (event) => event.preventDefault());
for (const facet of facets) facet.addEventListener("change", () => remember(facet));
// The index is loaded at the first sign that it is wanted.
for (const control of [input, ...facets]) {
  for (const sign of ["focus", "pointerenter"]) control.addEventListener(sign, () => loading || update());
}
more.addEventListener("click", () => {
  shown += PAGE_SIZE;
  update();
});

panel.hidden = !browse.querySelector("li");
input.value = new URLSearchParams(location.search).get("q") ?? "";
if (location.search) update();
