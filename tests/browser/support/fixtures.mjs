// Sites as maps from path to text. Every paper, person and venue is invented; 10.5555 is the DOI prefix for examples.

/** A Monday. The group meets on Tuesdays, from 16:00 to 17:00. */
export const TODAY = "2031-03-10";
export const TIME_ZONE = "Europe/Berlin";

export const TITLE = {
  lanterns: "Lantern Routing",
  survey: "A Survey of Harbour Signals, from Lantern Codes to Routing Flags",
  tides: "Tide Tables for Impatient Schedulers",
  moss: "Moss Grows Faster When Praised",
  cafe: "Naïve Queues at the Café",
  pattern: "Lanturn Weaving in Practice",
  markup: "Why <img src=x> & Friends Need Escaping",
  crowd: "First Sighting of the Lesser Teapot Nebula",
  arabic: "خوارزميات ترتيب الرفوف في المكتبات الصغيرة",
  chinese: "纸飞机的稳定飞行路径研究",
  long: `On ${"the Remarkably Persistent and Frequently Underestimated Habit of Writing Titles That Go On, ".repeat(3)}and ${"Hydroxy".repeat(12)}lase`,
};

const SYLLABLES = ["ba", "del", "fo", "gri", "ha", "jun", "ko", "lem", "mi", "nor", "pa", "ru", "sel", "ti", "vo", "wen", "ya", "zu"];

function inventedName(number) {
  const syllable = (at) => SYLLABLES[Math.floor(at) % SYLLABLES.length];
  const capitalised = (word) => word[0].toUpperCase() + word.slice(1);
  return { given: capitalised(`${syllable(number * 7)}ra`), family: capitalised(`${syllable(number)}${syllable(number / SYLLABLES.length)}son`) };
}

function paper(id, title, names, year, venue, more = {}) {
  const person = (name) => (typeof name === "string" ? { given: name.split(" ")[0], family: name.split(" ")[1] } : name);
  return { id, type: "article-journal", DOI: `10.5555/${id}`, title, author: names.map(person), issued: { "date-parts": [[year]] }, "container-title": venue, ...more };
}

const HARBOUR = "Journal of Harbour Computing";
const GARDEN = "Garden Letters";
const CLASSIC = { DOI: "10.5555/classic", unstructured: "U. Oldfield. Knots Considered Helpful. 1999." };
const ODILE = { given: "Odile", family: "Quillfeather", ORCID: "0000-0000-0000-0001", affiliation: [{ name: "Institute of Small Boats" }] };

const PAPERS = [
  paper("lanterns", TITLE.lanterns, [ODILE, "Tomas Brindlewick"], 2028, HARBOUR, {
    abstract: "Boats pass messages by lamplight. We show that a flotilla of $n$ boats agrees on a route after $O(\\log n)$ flashes, even in fog.\n\nA trial in a bathtub bears this out.",
    keyword: "Networks",
    volume: "12",
    issue: "3",
    page: "45-67",
    reference: [CLASSIC, { DOI: "10.5555/tides" }, { unstructured: `Harbour logbook, https://example.org/${"logbook".repeat(20)}` }],
  }),
  paper("survey", TITLE.survey, ["Tomas Brindlewick"], 2030, HARBOUR, { keyword: "Networks", reference: [CLASSIC, { DOI: "10.5555/lanterns" }] }),
  paper("tides", TITLE.tides, [ODILE], 2027, HARBOUR, { abstract: "Jobs are launched at high water, by lantern if need be.", keyword: "Scheduling" }),
  paper("moss", TITLE.moss, ["Fenna Underbough"], 2028, GARDEN, { "updated-by": [{ type: "retraction" }] }),
  paper("cafe", TITLE.cafe, ["Søren Müllerby", "Łucja Żabkowa"], 2030, GARDEN, { keyword: "Scheduling" }),
  paper("pattern", TITLE.pattern, ["Fenna Underbough"], 2030, GARDEN),
  paper("markup", TITLE.markup.replace("<", "&lt;").replace(">", "&gt;"), ["Ivo Tagliard"], 2029, GARDEN),
  paper("math", "Sorting Pebbles in $O(n \\sqrt{\\log n})$ Tides", ["Ivo Tagliard"], 2029, HARBOUR, {
    abstract: `The bound is $${Array.from({ length: 30 }, (_, at) => `x_{${at}}`).join(" + ")}$ at worst.`,
  }),
  paper("crowd", TITLE.crowd, [...Array.from({ length: 299 }, (_, at) => inventedName(at)), "Ulla Hindmost"], 2030, "Annals of Kitchen Astronomy"),
  paper("arabic", TITLE.arabic, ["ليلى الرفوفي", "سامر الوراق"], 2030, "مجلة الرفوف", { abstract: "نقترح طريقة بسيطة لترتيب الكتب، ونقارنها بثلاث طرق أخرى." }),
  paper("chinese", TITLE.chinese, [{ family: "纸", given: "小鸢" }], 2030, "折纸学报", { abstract: "我们折了一百架纸飞机，并记录了它们的飞行路径。" }),
  paper("long", TITLE.long, ["Wilhelmina Featherstonehaugh-Cholmondeley-Marjoribanks"], 2030, `Transactions on ${"Very ".repeat(14)}Long Names`),
  // Enough for a second page of papers.
  ...Array.from({ length: 110 }, (_, at) => paper(`almanac${at}`, `Almanac of ${inventedName(at).family} Island`, [inventedName(at)], 2010 + (at % 12), "Island Almanacs")),
];

const SCHEDULE = `
| Date       | Presenter   | Topic                 | Paper            | Slides               |
| ---------- | ----------- | --------------------- | ---------------- | -------------------- |
| 2030-05-07 | Peregrine   | Tides                 | 10.5555/tides    |                      |
| 2030-11-05 | Marisol     | ${TITLE.arabic}       | 10.5555/arabic   |                      |
| 2030-11-19 | Marisol     | A long one            | 10.5555/long     |                      |
| 2031-03-04 | Zebedee     | Lamplight             | 10.5555/lanterns | [Slides](slides.pdf) |
| 2031-03-11 | Marisol     | Queues                | 10.5555/cafe     |                      |
| ~~2031-03-18~~ | ~~Peregrine~~ | ~~Moss~~        |                  |                      |
| 2031-03-25 |             | Spring break          |                  |                      |
| 2031-04-01 | Peregrine   | Teapots               | 10.5555/crowd    |                      |
| 2031-04-08 |             | TBD                   |                  |                      |
|            | Marisol     |                       | 10.5555/chinese  |                      |
|            | Zebedee     |                       | 10.5555/tides    |                      |
`;

const NOTE = `---
doi: 10.5555/lanterns
title: What we made of it
author: Zebedee
---

The proof assumes that no cormorant sits on a lamp.[^1] Compare [@10.5555/tides].

$$${Array.from({ length: 24 }, (_, at) => `\\frac{a_{${at}}}{n}`).join(" + ")}$$

## Open questions

> Does it work by day?

${["NOTE", "TIP", "IMPORTANT", "WARNING", "CAUTION"].map((kind) => `> [!${kind}]\n> Mind the tide.`).join("\n\n")}

- [x] Trim the wick
- [ ] Count the boats

\`\`\`python
def flash(times=3):  # once a boat
    return "*" * times
\`\`\`

\`\`\`
${"flash(); ".repeat(30)}
\`\`\`

| ${Array.from({ length: 12 }, (_, at) => `Flotilla${at}`).join(" | ")} |
|${" --- |".repeat(12)}
|${" 1 |".repeat(12)}

[^1]: One did.
`;

const SETTINGS = `
title = "Harbour reading group"
description = "Papers on boats, lamps and queues, every Tuesday."
timezone = "${TIME_ZONE}"

[meeting]
time = "16:00"
duration = 60
location = "Boathouse 2"

[theme]
accent = "#e8a000"
logo = "logo.svg"

[[topics]]
name = "Networks"

[[topics]]
name = "Scheduling"
`;

export const CLUB = {
  "site.toml": SETTINGS,
  "static/logo.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><circle cx="16" cy="16" r="14" fill="#e8a000"/></svg>',
  "content/papers.json": JSON.stringify(PAPERS),
  "content/schedule.md": SCHEDULE,
  "content/slides.pdf": "%PDF-1.4\n",
  "content/notes/lanterns.md": NOTE,
  "content/about.md": "# About\n\nWe meet by the water. See the [schedule](/schedule/).\n\n## Joining\n\n- Bring a lamp.\n- Bring a question.\n",
  "content/twin.bib": "@misc{twin, title = {An Early Draft}, author = {Ada Draftwood}, year = 2026}",
};

/** Shows that the draft is a paper already there, so that its URL becomes a redirect. */
export const MERGE = { "site.toml": `${SETTINGS}\n[[papers]]\nsame = ["10.5555/tides", "twin"]\n` };

const article = (key, title, author, more = "") => `@article{${key}, title = {${title}}, author = {${author}}, year = 2021, ${more}}\n`;

/** Papers that people search for in other words than they print. */
export const SPELLINGS = {
  "site.toml": '[[people]]\nname = "Ida Marn"\naliases = ["Ida Velk"]\n',
  "content/papers.bib": [
    article("a", "Pre-training Kelp", "Ida Marn", "doi = {10.5555/kelp_1}"),
    article("b", "Pretraining Reefs", "Odo Brell and Wen Luo", "eprint = {2101.00011}"),
    article("c", "CO$_{2}$ under α Waves", "Pia Müllerby", "doi = {10.5555/kelp_12}"),
    article("d", "Slow $\\beta$ Decay", "Ida Velk"),
    article("e", "심층신경망을 이용한 조석 예측", "Pia Sorn"),
    ...Array.from({ length: 250 }, (_, at) => article(`k${at}`, `Log ${at}`, "Tam Orlo", `journal = {Log${at}book}`)),
  ].join(""),
};

/** A group whose members act from the page. */
export const WEEK = {
  ...CLUB,
  "site.toml": `repository = "https://github.com/harbour/club"\n${SETTINGS}`,
  "content/more.md": `
| Date       | Presenter | Paper          |
| ---------- | --------- | -------------- |
| 2031-04-15 |           | 10.5555/survey |

| Paper          | Proposer  | Why                        | Votes |
| -------------- | --------- | -------------------------- | ----- |
| 10.5555/moss   | Marisol   | It is short.               | 2     |
| 10.5555/moss   | Peregrine | ${"Long".repeat(30)} ago.  |       |
| 10.5555/arabic |           | لأنها قصيرة                |       |
`,
  "content/lists/harbour.md": `# Harbour basics

Read these in order.

## Signals

1. 10.5555/lanterns - Start here, and mind $n$.
   - Skip the bathtub.
2. 10.5555/survey - Then [@10.5555/tides] is easy.

## Further out

- 10.5555/long
- 10.5555/arabic - اقرأ المقدمة
- 10.5555/crowd
`,
};

export const EMPTY = { "site.toml": 'title = "A new group"\ntimezone = "UTC"\n' };

/** Paths in CLUB. */
export const PATH = {
  lanterns: "papers/quillfeather-2028-lantern/",
  tides: "papers/quillfeather-2027-tide/",
  cafe: "papers/mullerby-2030-naive/",
  retracted: "papers/underbough-2028-moss/",
  crowd: "papers/babason-2030-first/",
  math: "papers/tagliard-2029-sorting/",
  arabic: "papers/lrfwfy-2030-khwrzmyt/",
  chinese: "papers/zhi-2030-zhi/",
  long: "papers/featherstonehaugh-cholmondeley-marjoribanks-2030-remarkably/",
  draft: "papers/draftwood-2026-early/",
};
