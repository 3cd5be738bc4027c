import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import axe from "axe-core";

import { eventually, serve, texts, useBrowser, write } from "./support/harness.mjs";

const NAMES = ["Marisol Vane", "Peregrine Oake", "Zebedee Lark", "Fenna Underbough"];
const TITLES = ["Kites at dawn", "Lamps in <b>fog</b> & rain", "Moss on old walls", "Queues at the ferry"];
const day = (week) => new Date(Date.UTC(2011, 2, 1 + 7 * week)).toISOString().slice(0, 10);
const table = (weeks) => ["Date,Title,Star,Email", ...Array.from({ length: weeks }, (_, at) => `${day(at)},${TITLES[at % 4].replace(/<\/?b>/g, "")},${NAMES[at % 4]},a@example.org`)].join("\n");
/** Its presenters stand under a header that is not known. */
const CLUB = { "talks.csv": table(4), "about/us.md": "# Us\nNothing links here." };
const PRESENTERS = ".made p:nth-child(3)";

describe("the review page", () => {
  const visit = useBrowser();

  async function review(t, files, options = {}) {
    const { folder, url } = await serve(t, files);
    const page = await visit(t, url, options);
    await page.getByRole("link", { name: "Review and correct" }).click();
    await page.locator("main[aria-busy=false]").waitFor();
    return { page, folder, url, settings: join(folder, "site.toml") };
  }

  function select(page, words) {
    return page.evaluate((words) => {
      const nodes = document.createNodeIterator(document.querySelector(".entry > pre"), NodeFilter.SHOW_TEXT);
      let node = nodes.nextNode();
      while (!node.data.includes(words)) node = nodes.nextNode();
      const start = node.data.indexOf(words);
      getSelection().setBaseAndExtent(node, start, node, start + words.length);
    }, words);
  }

  test("shows the summary, the doubts, the marked source, and what is not on the site", async (t) => {
    const { page } = await review(t, CLUB);
    assert.match(await page.locator("#summary").innerText(), /^Found 4 sessions.*not sure/s);
    assert.deepEqual(await texts(page, "main h2"), ["Doubts", "Your files", "Not on the site"]);
    assert.match(await page.locator(".doubts").innerText(), /Does `Star` hold titles or presenters/);
    assert.deepEqual((await texts(page, ".entry mark")).slice(0, 2), [day(0), TITLES[0]]);
    assert.deepEqual(await texts(page, "details li"), ['talks.csv: What stands under "Star", "Email" is not published.', "about/us.md: the whole page."]);
  });

  test("learns from selected words, shows the effect, and undoes it", async (t) => {
    const { page, settings } = await review(t, CLUB);
    await select(page, NAMES[0]);
    await page.getByRole("toolbar").getByRole("button", { name: "Presenter" }).click();
    await eventually(() => texts(page, PRESENTERS), NAMES);
    assert.match(await page.getByRole("status").innerText(), /^4 sessions now have a presenter.*is sure/s);
    assert.equal(readFileSync(settings, "utf8"), `[[sessions]]\ndate = ${day(0)}\npresenters = ["${NAMES[0]}"]\n`);
    await page.getByRole("button", { name: "Undo" }).click();
    await eventually(() => texts(page, PRESENTERS), Array(4).fill("No presenter"));
    assert.equal(existsSync(settings), false);
  });

  test("works by keyboard alone, and keeps the focus", async (t) => {
    const { page } = await review(t, CLUB);
    const focused = () => page.evaluate(() => document.activeElement.getAttribute("aria-label") ?? document.activeElement.name);
    const tabTo = async (label) => {
      for (let presses = 0; (await focused()) !== label; presses++) {
        assert.ok(presses < 40, `Tab never reaches ${label}`);
        await page.keyboard.press("Tab");
      }
    };
    await tabTo("Show: talks.csv:1");
    await page.keyboard.press("Enter");
    await tabTo(`Correct: ${day(1)}`);
    await page.keyboard.press("Enter");
    await tabTo("presenters");
    await page.keyboard.type(`${NAMES[1]}\n`);
    await eventually(() => texts(page, PRESENTERS), NAMES);
    assert.equal(await focused(), `Correct: ${day(1)}`);
    await tabTo(`Drop: ${day(1)}`);
    await page.keyboard.press("Enter");
    await eventually(() => texts(page, PRESENTERS), NAMES.toSpliced(1, 1));
  });

  test("confirms a reading, and reports a correction that fits nothing", async (t) => {
    const rows = NAMES.map((name, at) => `|${day(at)}|${name}|${TITLES[at]}|`).join("\n");
    const { page, settings } = await review(t, { "README.md": `# Talks\n|Date|Qux|Zot|\n|-|-|-|\n${rows}` });
    assert.match(await page.locator(".entry > pre").nth(1).innerText(), /<b>fog<\/b> & rain/);
    await page.getByRole("button", { name: `Correct: ${day(0)}` }).click();
    await page.getByLabel("Time").fill("soon");
    await page.getByRole("button", { name: "Save" }).click();
    await page.getByText("`soon` is not a time").waitFor();
    assert.equal(existsSync(settings), false);
    await page.getByRole("button", { name: `Confirm: ${day(0)}` }).click();
    await eventually(() => texts(page, "main h2"), ["Your files", "Not on the site"]);
  });

  test("follows an edit of the files", async (t) => {
    const { page, folder } = await review(t, CLUB);
    write(folder, { "talks.csv": table(5) });
    await eventually(() => page.locator(".entry").count(), 5);
  });

  test("corrects a thousand sessions at once", async (t) => {
    const { page } = await review(t, { "talks.csv": table(1000) });
    await select(page, NAMES[0]);
    await page.getByRole("toolbar").waitFor();
    await page.keyboard.press("p");
    await page.getByText("1000 sessions now have a presenter").waitFor();
    assert.equal(await page.locator(PRESENTERS).last().textContent(), NAMES[3]);
  });

  test("fits a phone and passes axe, light and dark", async (t) => {
    const { page } = await review(t, CLUB, { viewport: { width: 360, height: 740 } });
    await page.evaluate(axe.source);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
      assert.deepEqual(await page.evaluate(async () => (await window.axe.run()).violations.map(({ id }) => id)), []);
    }
  });

  test("cannot be read by a script on the site's own pages", async (t) => {
    const { url } = await serve(t, CLUB);
    const page = await visit(t, url, { failing: /__paperclub/ });
    const statuses = await page.evaluate(async () => {
      const post = { method: "POST", body: JSON.stringify("show") };
      return [(await fetch("/__paperclub/review")).status, (await fetch("/__paperclub/review", post)).status];
    });
    assert.deepEqual(statuses, [403, 403]);
  });
});
