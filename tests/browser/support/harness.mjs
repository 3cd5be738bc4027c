// Builds a fixture site with the real binary, and opens its pages.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { host, launch } from "./browser.mjs";
import { TIME_ZONE, TODAY } from "./fixtures.mjs";

/** Only bounds a failing test: a passing one never waits this long. */
const PATIENCE_MS = 30_000;

export function binary() {
  if (!process.env.PAPERCLUB) throw new Error("set PAPERCLUB to the path of the paperclub binary");
  return resolve(process.env.PAPERCLUB);
}

/** Each file is moved into place whole, so that a preview never sees half of it, however busy the machine is. */
export function write(folder, files) {
  const draft = `${folder}.draft`;
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(draft, text);
    renameSync(draft, join(folder, name));
  }
}

/** What each test has to close, in the order in which it was opened. */
const closers = new WeakMap();

/** Like `t.after`, but the last thing opened is closed first: a page goes before its server does. */
function closeAfter(t, close) {
  if (!closers.has(t)) {
    closers.set(t, []);
    t.after(async () => {
      const failures = [];
      for (const closer of closers.get(t).reverse()) await closer().catch((error) => failures.push(error));
      if (failures.length > 0) throw failures[0];
    });
  }
  closers.get(t).push(close);
}

/** A temporary site. THEME lays a folder's templates/ and static/ over the embedded ones, which saves recompiling. */
export function makeSite(files) {
  const folder = mkdtempSync(join(tmpdir(), "paperclub-browser-"));
  for (const part of process.env.THEME ? ["templates", "static"] : []) {
    cpSync(join(process.env.THEME, part), join(folder, part), { recursive: true });
  }
  write(folder, files);
  return folder;
}

/** Previews a temporary site until the test ends. */
export async function serve(t, files) {
  const folder = makeSite(files);
  const server = spawn(binary(), ["serve", folder, "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(server, "exit");
  closeAfter(t, async () => {
    server.kill();
    await exited;
    rmSync(folder, { recursive: true, force: true });
  });
  for await (const url of createInterface(server.stdout)) return { folder, url };
  throw new Error("paperclub serve ended before it printed its URL");
}

/** Builds and hosts a site for the tests of one file. Each of `edits` is followed by another build. */
export function useSite(files, ...edits) {
  const site = {};
  let folder, server;
  before(async () => {
    folder = makeSite({});
    site.output = join(folder, "public");
    server = await host(site.output);
    site.url = server.url;
    for (const step of [files, ...edits]) {
      write(folder, step);
      execFileSync(binary(), ["build", folder, "--today", TODAY, "--base-url", site.url], { stdio: "pipe" });
    }
  });
  after(() => {
    server?.close();
    if (folder) rmSync(folder, { recursive: true, force: true });
  });
  return site;
}

/**
 * Starts Chromium for the tests of one file, and returns `visit(t, url, options)`.
 * A test fails if its page throws, logs an error or asks another host for anything.
 * `options` are Playwright's for a context, plus `now` for the clock, `failing` for requests meant to fail,
 * and `allowed` for the start of addresses on another host that may be asked for.
 */
export function useBrowser() {
  let browser;
  before(async () => (browser = await launch()));
  after(() => browser?.close());
  return async (t, url, { now = `${TODAY}T09:00:00Z`, failing, allowed, ...options } = {}) => {
    const context = await browser.newContext({ locale: "en-GB", timezoneId: TIME_ZONE, ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    if (options.javaScriptEnabled !== false) await context.clock.setFixedTime(now);
    const page = await context.newPage();
    const problems = [];
    page.requested = [];
    page.on("pageerror", (error) => problems.push(`${page.url()}: ${error}`));
    page.on("console", (message) => {
      const source = message.location().url;
      if (message.type() === "error" && !failing?.test(source)) problems.push(`${source}: ${message.text()}`);
    });
    page.on("request", (request) => {
      page.requested.push(request.url());
      const isAllowed = allowed && request.url().startsWith(allowed);
      if (new URL(request.url()).origin !== new URL(url).origin && !isAllowed) problems.push(`asked for ${request.url()}`);
    });
    closeAfter(t, async () => {
      await context.close();
      assert.deepEqual(problems, []);
    });
    await page.goto(url);
    return page;
  };
}

/** Asserts that `read()` comes to equal `expected`. */
export async function eventually(read, expected) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return assert.deepEqual(await read(), expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(25);
    }
  }
}

/** The text of each visible match. */
export async function texts(page, selector) {
  const found = await page.locator(selector).filter({ visible: true }).allInnerTexts();
  return found.map((text) => text.replace(/\s+/g, " ").trim());
}
