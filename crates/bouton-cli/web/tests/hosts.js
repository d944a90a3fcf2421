// The two ways in which the page is served, each on loopback.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const TARGET = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../../../target", import.meta.url));
export const PROGRAM = process.env.BOUTON ?? join(TARGET, "debug", "bouton");
/** The folder that `scripts/site` has written. */
export const SITE = process.env.BOUTON_SITE ?? join(TARGET, "page");

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const FOLDER = "/class/7b/";

export async function server(...options) {
  const child = spawn(PROGRAM, ["serve", "--port", "0", "--json", ...options], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [line] = await once(createInterface(child.stdout), "line");
  return { address: JSON.parse(line).address, stop: () => child.kill() };
}

/**
 * The plainest of file hosts: it compresses nothing, sets no header but the type, and has the page in a subfolder.
 * `edit` may change a file on its way out.
 */
export async function fileHost(edit = (_, bytes) => bytes) {
  const host = createServer(async ({ url }, response) => {
    const { pathname } = new URL(url, "http://localhost");
    const name = pathname.slice(FOLDER.length) || "index.html";
    const bytes = pathname.startsWith(FOLDER) && (await readFile(join(SITE, name)).catch(() => null));
    response.writeHead(bytes ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(bytes ? edit(name, bytes) : "");
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  const stop = () => {
    host.close();
    host.closeAllConnections();
  };
  return { address: `http://127.0.0.1:${host.address().port}${FOLDER.slice(0, -1)}`, stop };
}
