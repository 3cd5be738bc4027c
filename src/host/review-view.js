// Draws the review page from what `explain/review.rs` sends. All of the group's words are set as text.

/**
 * @typedef {{ date: string, which: string | null, time: string, status: string, title: string, presenters: string[],
 *   papers: string[], room: string, url: string, is_corrected: boolean }} Session
 * @typedef {{ file: string, line: number, text: string, marks: Record<string, string[]>, date: string | null,
 *   reasons: string, sessions: Session[] }} Entry
 * @typedef {{ path: string, sessions: number, verdicts: string[], entries: Entry[] }} Source
 * @typedef {{ file: string, line: number, question: string, entries: number }} Doubt
 * @typedef {{ title: string, summary: string[], doubts: Doubt[], sources: Source[], withheld: string[], lost: string[],
 *   warnings: string[] }} Review
 * @typedef {{ date?: string, was?: string, which?: string | null, title?: string, presenters?: string[], papers?: string[],
 *   time?: string, room?: string, status?: string, drop?: boolean, listing?: boolean, schedules?: string[] }} Truth
 * @typedef {{ correct: (truth: Truth) => void, edit: (entry: Entry, session?: Session) => void }} Actions
 */

/** The entry that each excerpt shows. @type {WeakMap<Element, Entry>} */
export const entryOf = new WeakMap();
/** The sections that the organiser has opened or shut, which stay so. @type {Map<string, boolean>} */
const isOpen = new Map();

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} words
 * @param {string} about tells it from the other buttons with these words
 * @param {() => void} action
 */
function button(words, about, action) {
  const made = element("button", "", words);
  made.type = "button";
  made.setAttribute("aria-label", `${words}: ${about}`);
  made.addEventListener("click", action);
  return made;
}

/**
 * @param {number} count
 * @param {string} noun
 */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {{ file: string, line: number }} place */
export const idOf = (place) => `at-${encodeURIComponent(place.file)}-${place.line}`;

/**
 * @param {Review} review
 * @param {Actions} actions
 * @returns {HTMLElement[]}
 */
export function sections(review, actions) {
  const all = [];
  if (review.doubts.length) {
    all.push(element("h2", "", "Doubts"), element("ul", "doubts", ...review.doubts.map((doubt) => doubtItem(doubt, review, actions))));
  }
  const legend = ["date", "title", "presenter", "paper"].flatMap((role) => [element("mark", role, role), " "]);
  const help = "Select words and say what they are, or press Correct. Similar entries are corrected too. Marks: ";
  all.push(element("h2", "", "Your files"), element("p", "", help, ...legend));
  for (const source of review.sources) all.push(sourceSection(source, review, actions));
  all.push(element("h2", "", "Not on the site"));
  all.push(list("Withheld as private", review.withheld), list("Lost from the old site", review.lost));
  if (review.warnings.length) all.push(element("h2", "", "Warnings"), ...review.warnings.map((text) => element("pre", "", text)));
  return all;
}

/**
 * @param {Doubt} doubt
 * @param {Source} source
 */
const isAbout = (doubt, source) => doubt.file === source.path || (source.path.endsWith("/") && doubt.file.startsWith(source.path));

/**
 * The entry that a doubt points at, or else the first one below.
 * @param {Doubt} doubt
 * @param {Source} source
 */
function doubtedEntry(doubt, source) {
  return source.entries.find((entry) => entry.file === doubt.file && entry.line >= doubt.line) ?? source.entries[0];
}

/**
 * @param {Doubt} doubt
 * @param {Review} review
 * @param {Actions} actions
 */
function doubtItem(doubt, review, actions) {
  const place = doubt.line ? `${doubt.file}:${doubt.line}` : doubt.file;
  const item = element("li", "", element("p", "", element("strong", "", `${doubt.question}. `), `${place}, ${counted(doubt.entries, "item")}`));
  const source = review.sources.find((source) => isAbout(doubt, source));
  const entry = source && doubtedEntry(doubt, source);
  const buttons = element("p", "actions");
  if (entry) buttons.append(button("Show", place, () => show(source, entry)));
  const taken = review.sources.filter((source) => source.sessions).map((source) => source.path);
  if (!entry?.sessions.length && taken.length) {
    buttons.append(button("No, keep to the files that are read now", place, () => actions.correct({ schedules: taken })));
  }
  item.append(buttons);
  return item;
}

/**
 * @param {Source} source
 * @param {Entry} entry
 */
function show(source, entry) {
  const details = document.getElementById(idOf({ file: source.path, line: -1 }));
  if (!(details instanceof HTMLDetailsElement)) return;
  details.open = true;
  details.dispatchEvent(new Event("toggle"));
  const row = document.getElementById(idOf(entry));
  row?.scrollIntoView({ block: "center" });
  row?.querySelector("button")?.focus();
}

/**
 * A section that is filled only once it is open.
 * @param {string} name
 * @param {boolean} startsOpen
 * @param {(Node | string)[]} heading
 * @param {() => Node[]} content
 */
function folded(name, startsOpen, heading, content) {
  const details = element("details", "", element("summary", "", ...heading));
  details.id = idOf({ file: name, line: -1 });
  details.open = isOpen.get(name) ?? startsOpen;
  const fill = () => {
    isOpen.set(name, details.open);
    if (details.open && details.children.length === 1) details.append(...content());
  };
  details.addEventListener("toggle", fill);
  if (details.open) fill();
  return details;
}

/**
 * @param {string} name
 * @param {string[]} lines
 */
function list(name, lines) {
  const items = () => [element("ul", "", ...(lines.length ? lines : ["Nothing."]).map((line) => element("li", "", line)))];
  return folded(name, lines.length <= 10, [element("strong", "", name), ` (${lines.length})`], items);
}

/**
 * @param {Source} source
 * @param {Review} review
 * @param {Actions} actions
 */
function sourceSection(source, review, actions) {
  const doubted = review.doubts.filter((doubt) => isAbout(doubt, source)).map((doubt) => doubtedEntry(doubt, source));
  const heading = [element("strong", "", source.path), ` – ${source.sessions ? counted(source.sessions, "session") : "no session"}`];
  const content = () => {
    const top = element("div", "verdicts", ...source.verdicts.map((verdict) => element("p", "quiet", verdict)));
    const taken = review.sources.filter((other) => other.sessions).map((other) => other.path);
    if (!source.sessions) {
      top.append(element("p", "actions", button("Read this too", source.path, () => actions.correct({ schedules: [...taken, source.path] }))));
    }
    return [top, ...source.entries.map((entry) => entryRow(entry, doubted.includes(entry), actions))];
  };
  return folded(source.path, doubted.length > 0 || source === review.sources[0], heading, content);
}

/**
 * @param {Entry} entry
 * @param {boolean} isDoubted
 * @param {Actions} actions
 */
function entryRow(entry, isDoubted, actions) {
  const excerpt = element("pre", "", ...marked(entry));
  excerpt.dir = "auto";
  entryOf.set(excerpt, entry);
  const made = element("div", "", ...entry.sessions.map((session) => sessionCard(entry, session, actions)));
  if (!entry.sessions.length) {
    const meeting = button("This is a meeting", `${entry.file}:${entry.line}`, () => actions.edit(entry));
    made.append(element("p", "quiet", "No session."), element("p", "actions", meeting));
  }
  const row = element("div", isDoubted ? "entry doubted" : "entry", element("span", "quiet", String(entry.line)), excerpt, made);
  row.id = idOf(entry);
  return row;
}

/**
 * An entry's text, with a mark on the first free place where the words of each role stand.
 * @param {Entry} entry
 * @returns {(Node | string)[]}
 */
export function marked({ text, marks }) {
  /** @type {{ start: number, end: number, role: string }[]} */
  const found = [];
  for (const role of ["title", "paper", "presenter", "date"]) {
    for (const words of marks[role] ?? []) {
      const letters = words.match(/[\p{L}\p{N}]+/gu)?.slice(0, 60);
      if (!letters) continue;
      // Between two words, the source may have markup that the reader took out.
      for (const match of text.matchAll(new RegExp(letters.join("[^\\p{L}\\p{N}]{0,12}"), "giu"))) {
        const [start, end] = [match.index, match.index + match[0].length];
        if (found.some((other) => other.start < end && start < other.end)) continue;
        found.push({ start, end, role });
        break;
      }
    }
  }
  const pieces = [];
  let done = 0;
  for (const { start, end, role } of found.sort((a, b) => a.start - b.start)) {
    const mark = element("mark", role, text.slice(start, end));
    mark.title = role;
    pieces.push(text.slice(done, start), mark);
    done = end;
  }
  return [...pieces, text.slice(done)];
}

/**
 * @param {Entry} entry
 * @param {Session} session
 * @param {Actions} actions
 */
function sessionCard(entry, session, actions) {
  const { date, which } = session;
  const link = element("a", "", `${date} ${session.time}`.trim());
  link.href = session.url;
  const facts = [session.status === "scheduled" ? "" : session.status, session.room, session.is_corrected ? "corrected" : ""];
  const card = element("div", "made", element("p", "", link, element("span", "quiet", ["", ...facts.filter(Boolean)].join(" · "))));
  card.append(element("p", session.title ? "" : "quiet", session.title ? element("strong", "", session.title) : "No title"));
  card.append(element("p", session.presenters.length ? "" : "quiet", session.presenters.join(", ") || "No presenter"));
  for (const paper of session.papers.filter((paper) => paper !== session.title)) card.append(element("p", "quiet", `Paper: ${paper}`));
  if (entry.reasons) card.append(element("p", "quiet", entry.reasons));
  const buttons = [
    button("Confirm", date, () => actions.correct({ date, which })),
    button("Correct", date, () => actions.edit(entry, session)),
    button("Drop", date, () => actions.correct({ date, which, drop: true })),
    button("Drop the whole list", date, () => actions.correct({ date, which: entry.file, drop: true, listing: true })),
  ];
  card.append(element("p", "actions", ...buttons));
  return card;
}
