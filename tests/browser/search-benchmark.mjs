// Measures search on a built site: npm run bench -- SITE_OUTPUT_DIR

import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";

import { host, launch } from "./support/browser.mjs";

const SAMPLED_PAPERS = 40;

if (process.argv.length !== 3) {
  console.error("usage: npm run bench -- SITE_OUTPUT_DIR");
  process.exit(2);
}
// npm runs scripts in the package's folder, not the caller's.
const folder = resolve(process.env.INIT_CWD ?? ".", process.argv[2]);
const [index, text] = ["index", "text"].map((name) => readFileSync(join(folder, "search", `${name}.json`)));
const { papers } = JSON.parse(index);
const step = Math.ceil(papers.length / SAMPLED_PAPERS);
const sample = papers.filter((_, at) => at % step === 0).map(([, title, authors]) => ({ title, authors }));
const longestWord = (title) => title.split(" ").reduce((longest, word) => (word.length > longest.length ? word : longest));

const KINDS = {
  "one letter": ({ title }) => title[0],
  "one word": ({ title }) => longestWord(title),
  "swapped letters": ({ title }) => longestWord(title).replace(/^(..)(.)(.)/, "$1$3$2"),
  "an author": ({ title, authors }) => authors.split(", ")[0] || title,
  "a whole title": ({ title }) => title,
};

/** Runs in the page: milliseconds from the input event until the results are laid out. */
function timeQuery(query) {
  return new Promise((done) => {
    const input = document.querySelector("input[name=q]");
    const status = document.querySelector("[role=status]");
    const start = performance.now();
    const observer = new MutationObserver(() => {
      if (status.textContent === document.querySelector("#search").dataset.waiting) return;
      observer.disconnect();
      document.body.getBoundingClientRect();
      done(performance.now() - start);
    });
    observer.observe(status, { childList: true });
    input.value = query;
    input.dispatchEvent(new Event("input"));
  });
}

const [server, browser] = await Promise.all([host(folder), launch()]);
try {
  const page = await browser.newPage();
  await page.goto(`${server.url}papers/`);
  const first = await page.evaluate(timeQuery, sample[0].title);
  await page.locator("#search:not([data-loading])").waitFor({ timeout: 0 });
  console.log(`${papers.length} papers, Chromium ${browser.version()}`);
  console.log(`search/index.json  ${gzipSync(index).length} bytes gzipped`);
  console.log(`search/text.json   ${gzipSync(text).length} bytes gzipped`);
  console.log(`first query, with loading and indexing: ${first.toFixed(0)} ms`);
  const rows = {};
  for (const [kind, query] of Object.entries(KINDS)) {
    const times = [];
    for (const paper of sample) {
      times.push(await page.evaluate(timeQuery, query(paper)));
      await page.evaluate(() => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted))));
    }
    times.sort((a, b) => a - b);
    const at = (share) => Number(times[Math.ceil(share * times.length) - 1].toFixed(1));
    rows[kind] = { "median ms": at(0.5), "95th percentile": at(0.95), slowest: at(1) };
  }
  console.table(rows);
} finally {
  await browser.close();
  server.close();
}
