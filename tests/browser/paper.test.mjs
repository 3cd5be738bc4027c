import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";

import { CLUB, MERGE, PATH, TITLE } from "./support/fixtures.mjs";
import { eventually, texts, useBrowser, useSite } from "./support/harness.mjs";

const FORMATS = [
  ["BibTeX", "bib", /^@article\{.*Lantern Routing.*10\.5555\/lanterns/s],
  ["RIS", "ris", /^TY {2}- JOUR.*TI {2}- Lantern Routing.*ER {2}-/s],
];

describe("a paper's page", () => {
  const site = useSite(CLUB, MERGE);
  const visit = useBrowser();

  for (const [format, extension, content] of FORMATS) {
    test(`copies and downloads ${format}`, async (t) => {
      const page = await visit(t, site.url + PATH.lanterns, { permissions: ["clipboard-read", "clipboard-write"] });
      await page.getByRole("button", { name: `Copy ${format}` }).click();
      await eventually(async () => content.test(await page.evaluate(() => navigator.clipboard.readText())), true);
      const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name: `Download .${extension}` }).click()]);
      assert.match(download.suggestedFilename(), new RegExp(`^[\\w-]+\\.${extension}$`));
      assert.match(readFileSync(await download.path(), "utf8"), content);
    });
  }

  test("selects the entry where there is no clipboard", async (t) => {
    const page = await visit(t, site.url + PATH.lanterns);
    await page.evaluate(() => delete Navigator.prototype.clipboard);
    await page.getByRole("button", { name: "Copy BibTeX" }).click();
    assert.match(await page.evaluate(() => String(getSelection())), FORMATS[0][2]);
  });

  test("shows BibTeX, math, notes and connections without JavaScript", async (t) => {
    const page = await visit(t, site.url + PATH.lanterns, { javaScriptEnabled: false });
    await page.locator("summary", { hasText: "BibTeX" }).click();
    assert.match((await texts(page, ".cite pre"))[0], FORMATS[0][2]);
    assert.deepEqual(await texts(page, ".reading"), ["We read this on Tuesday, 4 March 2031, led by Zebedee. Slides"]);
    assert.equal(await page.locator(".prose math").count(), 3);
    assert.equal(await page.locator(".note").getByRole("link", { name: "Quillfeather 2027" }).getAttribute("href"), `../../${PATH.tides}`);
    assert.deepEqual(await texts(page, 'h2:text("Cites") + ul > li > a'), [TITLE.tides]);
    assert.deepEqual(await texts(page, 'h2:text("Cited") + ul > li > a'), [TITLE.survey]);
  });

  test("gives notice of a retraction", async (t) => {
    const page = await visit(t, site.url + PATH.retracted);
    assert.deepEqual(await texts(page, ".notice"), ["This paper has been retracted."]);
  });

  test("folds 300 authors away until they are asked for", async (t) => {
    const page = await visit(t, site.url + PATH.crowd);
    assert.deepEqual(await texts(page, ".byline a"), []);
    await page.locator(".byline summary").click();
    assert.equal((await texts(page, ".byline a")).length, 300);
  });

  test("sets Arabic from the right", async (t) => {
    const page = await visit(t, site.url + PATH.arabic);
    for (const selector of ["h1", ".prose p"]) {
      assert.equal(await page.locator(selector).evaluate((node) => getComputedStyle(node).direction), "rtl", selector);
    }
  });

  test("keeps its year after right-to-left names in search results", async (t) => {
    const page = await visit(t, `${site.url}papers/?q=المكتبات`);
    await page.locator("#search:not([data-loading]) li").waitFor();
    const [author, year] = await page.locator("#search li p").evaluate((line) => {
      return [line.firstChild, line.lastChild].map((node) => {
        const range = new Range();
        range.selectNode(node);
        return range.getBoundingClientRect().left;
      });
    });
    assert.ok(author < year);
  });

  test("is reached from the URL of a record that merged into it", async (t) => {
    const page = await visit(t, site.url);
    await page.goto(site.url + PATH.draft, { waitUntil: "commit" });
    await page.waitForURL(site.url + PATH.tides);
    assert.deepEqual(await texts(page, "h1"), [TITLE.tides]);
  });

  test("gives way to a 404 page that works at any depth under the sub-path", async (t) => {
    const page = await visit(t, `${site.url}papers/no/such/page/`, { failing: /no\/such/ });
    assert.deepEqual(await texts(page, "h1"), ["Page not found"]);
    assert.equal(await page.locator("body").evaluate((body) => getComputedStyle(body).display), "flex");
    assert.equal(await page.getByRole("link", { name: "Home" }).evaluate((link) => link.href), site.url);
    await page.keyboard.type("/praised\n");
    await page.waitForURL(`${site.url}papers/?q=praised`);
    await eventually(() => texts(page, "#search li > a"), [TITLE.moss]);
  });
});
