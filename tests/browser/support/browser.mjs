// Chromium, and a static host that serves a built site under a sub-path.

import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";

export const SUB_PATH = "/club/";

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
};

export function launch() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM || onPath.find(existsSync);
  if (!executablePath) throw new Error("Chromium was not found: put `chromium` on PATH, or set CHROMIUM");
  const args = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ];
  return chromium.launch({ executablePath, args });
}

/** Serves `folder` as GitHub Pages serves a project site, its 404 page included. */
export async function host(folder) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://127.0.0.1").pathname.replace(/\/$/, "/index.html");
    const found = path.startsWith(SUB_PATH) && (await readFile(join(folder, path.slice(SUB_PATH.length))).catch(() => null));
    response.writeHead(found ? 200 : 404, { "content-type": TYPES[found ? extname(path) : ".html"] ?? "text/plain" });
    response.end(found || (await readFile(join(folder, "404.html")).catch(() => "")));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}${SUB_PATH}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
