import assert from "node:assert/strict";
import { describe, test } from "node:test";

import { EMPTY } from "./support/fixtures.mjs";
import { serve, texts, useBrowser, write } from "./support/harness.mjs";

const entry = (title) => ({ "content/papers.bib": `@misc{kites, title = {${title}}, author = {Ada Draftwood}, year = 2030}` });

describe("paperclub serve", () => {
  const visit = useBrowser();

  test("reloads the page when a record changes", async (t) => {
    const { folder, url } = await serve(t, { ...EMPTY, ...entry("Kites at Dawn") });
    const page = await visit(t, `${url}papers/`);
    assert.deepEqual(await texts(page, "#browse li > a"), ["Kites at Dawn"]);
    write(folder, entry("Kites at Dusk"));
    await page.getByText("Kites at Dusk").waitFor();
    assert.deepEqual(await texts(page, "#browse li > a"), ["Kites at Dusk"]);
  });

  test("shows a mistyped date as a warning, and leads to the explanation", async (t) => {
    const table = (date) => ({ "content/<i>.csv": `Date,Topic\n2031-03-04,Kites\n${date},Lamps` });
    const { folder, url } = await serve(t, { ...EMPTY, ...table("2031-02-30") });
    const page = await visit(t, url);
    const box = page.getByRole("complementary", { name: "Preview" });
    assert.match(await box.innerText(), /1 warning.*<i>\.csv:3.*2031-02-30/s);
    write(folder, table("2031-03-11"));
    await box.getByText("1 warning").waitFor({ state: "detached" });
    await box.getByRole("link", { name: "How your files were read" }).click();
    await page.getByRole("heading", { name: "How your files were read" }).waitFor();
    assert.match(await page.locator("pre").innerText(), /Line 3: 2031-03-11/);
  });

  test("groups like warnings, below the way to the review page", async (t) => {
    const { url } = await serve(t, { ...EMPTY, "content/a.csv": "Date,Topic\n2031-03-04,Kites\n2031-02-30,Lamps\n2031-02-31,Moss" });
    const page = await visit(t, url);
    const box = page.getByRole("complementary", { name: "Preview" });
    assert.match(await box.innerText(), /^Review and correct.*2 warnings.*a\.csv:3.*and 1 more like it/s);
  });

  const mistakes = [
    ["site.toml", 'titel = "Kites"', /site\.toml.*titel.*title/s, 'title = "Mended"'],
    ["templates/index.html", "{% if %}<b>", /templates\/index\.html.*<b>/s, '{% extends "base.html" %}{% block content %}<h1>Mended</h1>{% endblock %}'],
  ];
  for (const [file, broken, message, mended] of mistakes) {
    test(`shows an error in ${file} over the last good page, until it is mended`, async (t) => {
      const { folder, url } = await serve(t, EMPTY);
      const page = await visit(t, url);
      write(folder, { [file]: broken });
      assert.match(await page.getByRole("alert").innerText(), message);
      assert.deepEqual(await texts(page, "h1"), ["A new group"]);
      write(folder, { [file]: mended });
      await page.getByRole("heading", { name: "Mended" }).waitFor();
      assert.equal(await page.getByRole("alert").count(), 0);
    });
  }
});
