import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { CLUB, PATH, SPELLINGS, TITLE } from "./support/fixtures.mjs";
import { eventually, texts, useBrowser, useSite } from "./support/harness.mjs";

const titles = (page) => texts(page, "#search li > a");
const status = (page) => page.getByRole("status").innerText();
const options = (page, facet) => page.locator(`select[name=${facet}] option`).allTextContents();
const indexes = (page) => page.requested.filter((url) => url.includes("/search/")).map((url) => url.split("/").pop());

describe("search", () => {
  const site = useSite(CLUB);
  const visit = useBrowser();

  test("ranks a short title, a long title, an abstract, then a near miss", async (t) => {
    const page = await visit(t, `${site.url}papers/?q=lantern`);
    await eventually(() => titles(page), [TITLE.lanterns, TITLE.survey, TITLE.tides, TITLE.pattern]);
    assert.equal(await status(page), "4 results");
    assert.equal(await page.locator("#browse").isVisible(), false);
  });

  test("finds, as you type", async (t) => {
    const page = await visit(t, `${site.url}papers/`);
    const cases = [
      ["without case or accents", "NAIVE cafe", [TITLE.cafe]],
      ["the start of a word", "impat", [TITLE.tides]],
      ["letters that have no accent to take off", "soren lucja", [TITLE.cafe]],
      ["with accents that the title lacks", "práised", [TITLE.moss]],
      ["with a wrong letter", "impatiant", [TITLE.tides]],
      ["with a missing letter", "nebla", [TITLE.crowd]],
      ["with an extra letter", "weavving", [TITLE.pattern]],
      ["with swapped letters", "priased", [TITLE.moss]],
      ["nothing with two typos", "impotiant", []],
      ["words in any order and any field", "2027 quillfeather", [TITLE.tides]],
      ["by venue", "kitchen astronomy", [TITLE.crowd]],
      ["by topic", "networks", [TITLE.survey, TITLE.lanterns]],
      ["by the last of 300 authors", "hindmost", [TITLE.crowd]],
      ["a presenter, with their sessions and papers", "zebedee", ["Zebedee", "Lamplight", TITLE.lanterns]],
      ["a page", "joining question", ["About"]],
      ["with one word too many", "impatient schedulers xylophone", [TITLE.tides]],
      ["an author and a year in one word", "Quillfeather2027", [TITLE.tides]],
      ["a venue with a short year", "astronomy'30", [TITLE.crowd]],
      ["Arabic", "المكتبات", [TITLE.arabic]],
      ["Arabic typed with vowel marks", "الصَّغِيرَة", [TITLE.arabic]],
      ["in an abstract", "bathtub", [TITLE.lanterns]],
      ["Chinese, which has no spaces", "飞行", [TITLE.chinese]],
      ["in a note", "cormorant", [TITLE.lanterns]],
      ["a title that looks like markup, and shows it as text", "escaping", [TITLE.markup]],
      ["nothing for punctuation alone", "(*", []],
    ];
    for (const [name, query, expected] of cases) {
      await t.test(name, async () => {
        await page.getByRole("searchbox").fill(query);
        await page.locator("#search:not([data-loading])").waitFor();
        await eventually(() => titles(page), expected);
      });
    }
    assert.match(await status(page), /^Nothing matches/);
  });

  test("loads the index on demand, and the abstracts only for a query", async (t) => {
    const page = await visit(t, `${site.url}papers/`);
    await page.waitForLoadState("networkidle");
    assert.deepEqual(indexes(page), []);
    await page.getByRole("searchbox").focus();
    await eventually(() => options(page, "topic"), ["Any topic", "Networks (2)", "Scheduling (2)"]);
    assert.deepEqual(indexes(page), ["index.json"]);
    await page.keyboard.type("bathtub");
    await eventually(() => titles(page), [TITLE.lanterns]);
    assert.deepEqual(indexes(page), ["index.json", "text.json"]);
  });

  test("does not report a miss while the abstracts are on their way", async (t) => {
    const page = await visit(t, `${site.url}papers/`);
    const held = new Promise((hold) => page.route("**/search/text.json", hold));
    await page.getByRole("searchbox").fill("bathtub");
    await eventually(() => status(page), "Searching abstracts and notes…");
    await (await held).continue();
    await eventually(() => status(page), "1 result");
  });

  test("`/` focuses the box on any page, and is an ordinary character inside it", async (t) => {
    const page = await visit(t, site.url + PATH.lanterns);
    await page.keyboard.type("/tide/tables");
    assert.equal(await page.getByRole("searchbox").inputValue(), "tide/tables");
    await page.keyboard.press("Enter");
    await page.waitForURL(`${site.url}papers/?q=tide%2Ftables`);
    await eventually(() => titles(page), [TITLE.tides]);
  });

  test("keeps its state in the URL, through a reload and a visit to a result", async (t) => {
    const page = await visit(t, `${site.url}papers/`);
    await page.getByRole("searchbox").fill("lantern");
    await page.getByLabel("Year").selectOption("2028");
    assert.equal(page.url(), `${site.url}papers/?q=lantern&year=2028`);
    await page.reload();
    await page.locator("#search").getByRole("link", { name: TITLE.lanterns }).click();
    await page.waitForURL(site.url + PATH.lanterns);
    await page.goBack();
    await eventually(() => titles(page), [TITLE.lanterns]);
    assert.equal(await page.getByRole("searchbox").inputValue(), "lantern");
    assert.equal(await page.getByLabel("Year").inputValue(), "2028");
  });

  test("facets narrow the results and each other's counts", async (t) => {
    const page = await visit(t, `${site.url}papers/?venue=Journal+of+Harbour+Computing`);
    await eventually(() => status(page), "4 results");
    assert.deepEqual(await options(page, "year"), ["Any year", "2030 (1)", "2029 (1)", "2028 (1)", "2027 (1)"]);
    await page.getByLabel("Topic").selectOption("Networks");
    await eventually(() => titles(page), [TITLE.survey, TITLE.lanterns]);
    await page.getByLabel("Status").selectOption("read");
    await eventually(() => titles(page), [TITLE.lanterns]);
    await page.getByLabel("Status").selectOption("unread");
    await eventually(() => titles(page), [TITLE.survey]);
    for (const facet of ["Venue", "Topic", "Status"]) await page.getByLabel(facet).selectOption("");
    await page.locator("#browse").waitFor();
    assert.equal(page.url(), `${site.url}papers/`);
  });

  test("shows many results fifty at a time", async (t) => {
    const page = await visit(t, `${site.url}papers/?q=almanac`);
    const more = page.getByRole("button", { name: "Show more" });
    await eventually(() => status(page), "110 results");
    for (const shown of [50, 100]) {
      await eventually(() => page.locator("#search li").count(), shown);
      await more.click();
    }
    await eventually(() => page.locator("#search li").count(), 110);
    assert.equal(await more.isVisible(), false);
    assert.equal(await page.locator("#search li:nth-child(101) > a:focus").count(), 1);
  });

  test("keeps its results in place when the abstracts add none", async (t) => {
    const page = await visit(t, `${site.url}papers/`);
    const held = new Promise((hold) => page.route("**/search/text.json", hold));
    await page.locator("input[name=q]").fill("almanac");
    await eventually(() => status(page), "110 results");
    const first = await page.locator("#search li").first().elementHandle();
    await (await held).continue();
    await eventually(() => page.locator("#search[data-loading]").count(), 0);
    assert.equal(await first.evaluate((item) => item.isConnected), true);
  });

  test("Back returns to the same place among the results", async (t) => {
    const page = await visit(t, `${site.url}papers/?q=almanac`);
    await eventually(() => status(page), "110 results");
    await eventually(() => page.locator("#search[data-loading]").count(), 0);
    await page.getByRole("button", { name: "Show more" }).click();
    const link = page.locator("#search li:nth-child(80) > a");
    await link.scrollIntoViewIfNeeded();
    const top = await link.evaluate((link) => {
      link.click();
      return scrollY;
    });
    await page.waitForURL(/almanac\//);
    await page.goBack();
    await eventually(() => page.locator("#search li").count(), 100);
    await eventually(() => page.evaluate(() => scrollY), top);
    assert.ok(top > 1000);
  });

  test("says that it is loading", async (t) => {
    const page = await visit(t, `${site.url}papers/`);
    const held = new Promise((hold) => page.route("**/search/index.json", hold));
    await page.getByRole("searchbox").fill("praised");
    await eventually(() => status(page), "Loading the search…");
    await (await held).continue();
    await eventually(() => status(page), "1 result");
  });

  test("says when the index fails to load, and tries again", async (t) => {
    const page = await visit(t, `${site.url}papers/`, { failing: /index\.json/ });
    await page.route("**/search/index.json", (route) => route.fulfill({ status: 503 }));
    await page.getByRole("searchbox").fill("moss");
    await eventually(() => status(page), "The search index could not be loaded.");
    await page.unrouteAll();
    await page.getByRole("searchbox").fill("praised");
    await eventually(() => titles(page), [TITLE.moss]);
  });

  test("marks the words that matched", async (t) => {
    const page = await visit(t, `${site.url}papers/?q=impatient+tables`);
    await eventually(() => page.locator("#search mark").allInnerTexts(), ["Tables", "Impatient"]);
  });

  test("without JavaScript, the paginated list holds every paper", async (t) => {
    const page = await visit(t, `${site.url}papers/`, { javaScriptEnabled: false });
    assert.equal(await page.locator("#search").isVisible(), false);
    assert.equal(await page.locator("#browse li").count(), 100);
    await page.getByRole("link", { name: "Next", exact: true }).click();
    await eventually(() => page.locator("#browse li").count(), 23);
  });
});

describe("search across spellings", () => {
  const site = useSite(SPELLINGS);
  const visit = useBrowser();
  const keys = (page) => page.locator("#search li > a").evaluateAll((links) => links.map((link) => link.pathname.split("/").at(-2).split("-")[0]).sort());

  test("finds", async (t) => {
    const page = await visit(t, `${site.url}papers/`);
    const cases = [
      ["10.5555/kelp_1", ["marn"]],
      ["https://doi.org/10.5555/KELP_1", ["marn"]],
      ["arxiv.org/pdf/2101.00011v2.pdf", ["brell"]],
      ["pretraining", ["brell", "marn"]],
      ["pre-training", ["brell", "marn"]],
      ["Brell et al.", ["brell"]],
      ["brell et al., 2021", ["brell"]],
      ["ida velk", ["marn", "velk"]],
      ["muellerby", ["mullerby"]],
      ["co2", ["mullerby"]],
      ["β", ["velk"]],
      ["beta", ["velk"]],
      ["alpha", ["mullerby"]],
      ["신경망", ["sorn"]],
    ];
    for (const [query, expected] of cases) {
      await t.test(query, async () => {
        await page.getByRole("searchbox").fill("zzzz");
        await eventually(() => keys(page), []);
        await page.getByRole("searchbox").fill(query);
        await eventually(() => keys(page), expected);
      });
    }
  });

  test("shows math in results, and every venue in the filter", async (t) => {
    const page = await visit(t, `${site.url}papers/?q=decay`);
    await eventually(() => page.locator("#search li math").allTextContents(), ["β"]);
    await page.getByRole("searchbox").fill("");
    await eventually(async () => (await options(page, "venue")).length, 1 + 250 + 1);
  });
});
