import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { TITLE, WEEK } from "./support/fixtures.mjs";
import { texts, useBrowser, useSite } from "./support/harness.mjs";

describe("a member", () => {
  const site = useSite(WEEK);
  const visit = useBrowser();

  test("can take a slot until it is over", async (t) => {
    const slots = (page) => page.getByRole("link", { name: "Take this slot" }).evaluateAll((links) => links.map((link) => link.href.split("/content/")[1]));
    assert.deepEqual(await slots(await visit(t, `${site.url}schedule/`)), ["schedule.md#L12", "more.md#L4"]);
    assert.deepEqual(await slots(await visit(t, `${site.url}schedule/`, { now: "2031-04-09T09:00Z" })), ["more.md#L4"]);
    assert.deepEqual(await texts(await visit(t, `${site.url}schedule/topics/`), ".wanted"), ["Presenter wanted"]);
    assert.deepEqual(await texts(await visit(t, `${site.url}sessions/2031-04-15/`, { now: "2031-04-16T09:00Z" }), ".wanted"), []);
  });

  test("sees the most wanted paper first, with who wants it", async (t) => {
    const page = await visit(t, `${site.url}suggestions/`);
    assert.equal((await texts(page, ".suggestion .facts"))[0], "4 votesProposed by Marisol, Peregrine");
    assert.equal((await texts(page, ".reason"))[0], "It is short. – Marisol");
  });

  test("goes from the menu to a list, to a paper and back", async (t) => {
    const page = await visit(t, site.url);
    await page.getByRole("link", { name: "Lists" }).click();
    await page.getByRole("link", { name: "Harbour basics" }).click();
    await page.getByRole("link", { name: TITLE.lanterns, exact: true }).click();
    await page.getByRole("link", { name: "Harbour basics" }).click();
    await page.getByText("3 of 5 read").waitFor();
    assert.deepEqual(await page.locator(".entries").evaluateAll((lists) => lists.map((list) => list.start)), [1, 3]);
  });

  test("prints one term, without buttons", async (t) => {
    const page = await visit(t, `${site.url}schedule/`);
    await page.getByRole("link", { name: "By term" }).click();
    await page.getByRole("button", { name: "Print" }).waitFor();
    await page.evaluate(() => (window.print = () => (document.title = "printing")));
    await page.getByRole("button", { name: "Print" }).click();
    assert.equal(await page.title(), "printing");
    await page.emulateMedia({ media: "print" });
    assert.deepEqual(await texts(page, ".button, .tabs"), []);
    assert.deepEqual(await texts(page, ".title"), ["Lamplight", "Queues", "Moss", "Spring break", "Teapots", "Open slot", TITLE.survey]);
  });
});
