// The search on the list of papers. Its whole state is in the URL.

import { Engine, isAskedFor, words } from "./search-engine.js";

/** @typedef {import("./search-engine.js").Row} Row */

const PAGE_SIZE = 50;
const LISTED_AUTHORS = 8;
/** A library may have thousands of topics; the filter offers the commonest among the results. */
const TOPIC_OPTIONS = 200;
/** Abstracts are indexed this many at a time, so that typing stays smooth. */
const TEXTS_AT_ONCE = 200;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function one(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`search needs ${selector}`);
  return found;
}

// A heading in the page's introduction may have the same id.
const panel = one("div#search", HTMLElement);
const browse = one("div#browse", HTMLElement);
const input = one("input[name=q]", HTMLInputElement);
const status = one("#search [role=status]", HTMLElement);
const results = one("#search ul", HTMLElement);
const more = one("#search button", HTMLElement);
const facets = [...panel.querySelectorAll("select")];
const text = panel.dataset;

/** @type {Promise<Engine> | undefined} */
let loading;
/** @type {"unasked" | "loading" | "loaded"} */
let textsState = "unasked";
/** @type {string[][][] | undefined} By facet, then by paper. Unset until the index has loaded. */
let facetValues;
/** @type {{ shown: number, top: number } | null} Where the visitor was when they followed a result. */
let place = history.state;
let shown = place?.shown ?? PAGE_SIZE;

/**
 * @param {string} name
 * @returns {Promise<any>}
 */
async function load(name) {
  const reply = await fetch(`${text.root}search/${name}.json`);
  if (!reply.ok) throw new Error(`${name}: ${reply.status}`);
  return reply.json();
}

/**
 * Presenters, sessions and pages are searched as papers are, and follow them in the library.
 * @param {import("./search-engine.js").Library} library
 * @returns {Engine}
 */
function engineFor(library) {
  for (const [url, title, people] of library.others) library.papers.push([url, title, people, null, null, [], 0, "", 0, "", "", ""]);
  return new Engine(library);
}

/**
 * @param {Row} row
 * @returns {boolean} The others have an address where a paper has its slug.
 */
const isPaper = (row) => !row[0].includes("/");

/** @param {Engine} engine */
async function addTexts(engine) {
  /** @type {string[]} */
  const texts = await load("text");
  for (const [paper, words] of texts.entries()) {
    if (!words) continue;
    engine.addText(paper, words);
    if (paper % TEXTS_AT_ONCE === 0) await new Promise((resume) => setTimeout(resume));
  }
  textsState = "loaded";
  await update();
}

/**
 * @param {Engine} engine
 * @param {Row} row
 * @param {string} facet
 * @returns {string[]} The paper's values in a facet.
 */
function valuesOf({ library }, row, facet) {
  const [, , , year, venue, topics, read] = row;
  if (!isPaper(row)) return [];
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
  const options = [...counts].sort(([a, m], [b, n]) => (facet.name === "year" ? Number(b) - Number(a) : n - m));
  if (facet.name === "topic") options.splice(TOPIC_OPTIONS);
  if (chosen && !options.some(([value]) => value === chosen)) options.push([chosen, counts.get(chosen) ?? 0]);
  /** @type {(value: string) => string} */
  const label = (value) => (facet.name === "status" ? (text[value] ?? value) : value);
  const wanted = options.map(([value, count]) => new Option(`${label(value)} (${count})`, value));
  // Replacing the options would disturb a menu that is open.
  const isSame = wanted.length === facet.length - 1 && wanted.every((option, at) => option.isEqualNode(facet.options[at + 1]));
  if (!isSame) facet.replaceChildren(facet.options[0], ...wanted);
  facet.value = chosen ?? "";
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 */
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

/**
 * Marks the words that the query asked for.
 * @param {Node} parent
 * @param {string[]} typed
 */
function mark(parent, typed) {
  for (const node of [...parent.childNodes]) {
    if (node instanceof HTMLElement && !node.matches(".badge")) mark(node, typed);
    if (!(node instanceof Text)) continue;
    // In Chinese and Japanese, each character is one.
    const pieces = node.data.split(/([\u3040-\u9fff]|(?:(?![\u3040-\u9fff])[\p{L}\p{N}\p{M}])+)/u).filter(Boolean);
    if (!pieces.some((piece) => isAskedFor(piece, typed))) continue;
    node.replaceWith(...pieces.map((piece) => (isAskedFor(piece, typed) ? element("mark", { textContent: piece }) : piece)));
  }
}

/**
 * @param {Engine} engine
 * @param {number} paper
 * @returns {HTMLElement}
 */
function resultItem(engine, paper) {
  const { papers, others } = engine.library;
  const row = papers[paper];
  const [slug, title, authors, year, , , read, , retracted, , , titleHtml] = row;
  const item = element("li");
  const link = element("a", { href: text.root + (isPaper(row) ? `papers/${slug}/` : slug), textContent: title, dir: "auto" });
  // The build has escaped it, as for the paper's own page.
  if (titleHtml) link.innerHTML = titleHtml;
  item.append(link);
  if (retracted) item.append(" ", element("span", { className: "badge alert", textContent: text.retracted }));
  if (read) item.append(" ", element("span", { className: "badge", textContent: text.read }));
  const names = authors.split(", ");
  const byline = names.length > LISTED_AUTHORS ? `${names.slice(0, LISTED_AUTHORS - 3).join(", ")} ${text.etAl}` : authors;
  const [venue] = valuesOf(engine, row, "venue");
  // Each part is isolated, or a right-to-left one would reverse its neighbours.
  const line = element("p");
  const detail = isPaper(row) ? String(year ?? "") : others[paper - papers.length + others.length][3];
  if (byline) line.append(element("bdi", { textContent: byline }), detail && !venue ? " · " : " ");
  if (venue) line.append(element("bdi", { className: "venue", textContent: venue }), " ");
  line.append(detail);
  item.append(line);
  return item;
}

/**
 * @param {Engine} engine
 * @param {URLSearchParams} state
 */
function show(engine, state) {
  const matches = engine.search(state.get("q") ?? "");
  const values = (facetValues ??= facets.map(({ name }) => engine.library.papers.map((row) => valuesOf(engine, row, name))));
  const chosen = facets.map(({ name }) => state.get(name));
  /** @type {(ignored?: number) => number[]} A facet's counts leave its own choice out. */
  const passing = (ignored) =>
    chosen.reduce((papers, value, at) => (value && at !== ignored ? papers.filter((paper) => values[at][paper].includes(value)) : papers), matches);
  for (const [at, facet] of facets.entries()) {
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const paper of passing(at)) {
      for (const value of values[at][paper]) counts.set(value, (counts.get(value) ?? 0) + 1);
    }
    showFacet(facet, counts, chosen[at]);
  }
  const isSearching = chosen.some(Boolean) || Boolean(state.get("q")?.trim());
  const found = isSearching ? passing() : [];
  const summary = [textsState === "loading" ? text.searching : text.none, text.one][found.length] ?? text.many ?? "";
  panel.toggleAttribute("data-loading", textsState === "loading");
  browse.hidden = isSearching;
  const caveat = engine.isNear && found.length > 0 ? `${text.near ?? ""} ` : "";
  status.textContent = isSearching ? caveat + summary.replace("{n}", String(found.length)) : "";
  const focused = results.querySelector("a:focus")?.getAttribute("href");
  const items = found.slice(0, shown).map((paper) => resultItem(engine, paper));
  const typed = engine.terms(state.get("q") ?? "").flatMap(words);
  for (const item of items) mark(item, typed);
  // New items forget their heights, and the button below them would move away from a click.
  const isSame = items.length === results.children.length && items.every((item, at) => item.isEqualNode(results.children[at]));
  if (!isSame) results.replaceChildren(...items);
  // The abstracts may arrive while someone is tabbing through the results.
  if (focused) [...results.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus();
  more.hidden = found.length <= shown;
  // The browser's own attempt came before there were results to scroll to.
  if (place) scrollTo({ top: place.top, behavior: "instant" });
  if (textsState !== "loading") place = null;
}

async function update() {
  try {
    if (!facetValues && location.search) status.textContent = text.waiting ?? text.searching ?? "";
    const engine = await (loading ??= load("index").then(engineFor));
    const state = new URLSearchParams(location.search);
    const needsTexts = Boolean(state.get("q")) && textsState === "unasked";
    if (needsTexts) textsState = "loading";
    show(engine, state);
    if (needsTexts) await addTexts(engine);
  } catch {
    loading = facetValues = undefined;
    textsState = "unasked";
    status.textContent = text.failed ?? "";
    panel.removeAttribute("data-loading");
  }
}

/** @param {HTMLInputElement | HTMLSelectElement} control */
function remember(control) {
  const url = new URL(location.href);
  if (control.value) url.searchParams.set(control.name, control.value);
  else url.searchParams.delete(control.name);
  history.replaceState(null, "", url);
  place = null;
  shown = PAGE_SIZE;
  update();
}

input.addEventListener("input", () => remember(input));
input.form?.addEventListener("submit", (event) => {
  event.preventDefault();
  // A phone's keyboard covers the results.
  if (matchMedia("(pointer: coarse)").matches) input.blur();
});
for (const facet of facets) facet.addEventListener("change", () => remember(facet));
// The index is loaded at the first sign that it is wanted.
for (const control of [input, ...facets]) {
  for (const sign of ["focus", "pointerenter"]) control.addEventListener(sign, () => loading || update());
}
results.addEventListener("click", () => history.replaceState({ shown, top: scrollY }, ""));
more.addEventListener("click", async () => {
  const firstNew = shown;
  shown += PAGE_SIZE;
  await update();
  results.children[firstNew]?.querySelector("a")?.focus();
});

panel.hidden = false;
// What was typed before this script arrived wins over the URL.
if (input.value && input.matches(":focus")) remember(input);
else {
  input.value = new URLSearchParams(location.search).get("q") ?? "";
  if (location.search) update();
}
