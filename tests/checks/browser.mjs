// Headless Chromium for the tests: the one that PADDOCK_CHROMIUM names, or else `chromium` on the PATH.
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };

/** Software WebGL on a busy machine can take this long over a first frame, in milliseconds. */
const PATIENCE = 300_000;

function executable() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const found = process.env.PADDOCK_CHROMIUM ?? onPath.find(existsSync);
  if (!found) throw new Error("install Chromium, or set PADDOCK_CHROMIUM to its program");
  return found;
}

/**
 * A real server, since what an audio worklet asks for cannot be answered from within the browser.
 * @param {Record<string, string>} folders
 * @param {(error: Error) => void} fail
 */
async function serve(folders, fail) {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://127.0.0.1");
    const prefix = Object.keys(folders).find((path) => pathname.startsWith(path));
    const path = prefix && join(folders[prefix], decodeURIComponent(pathname.slice(prefix.length)));
    if (path && existsSync(path)) {
      response.setHeader("content-type", TYPES[extname(path)] ?? "application/octet-stream").end(readFileSync(path));
    } else {
      fail(new Error(`the page asked for ${pathname}`));
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, site: `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}` };
}

/**
 * Runs `work` on a new page, and closes the browser. It fails if the page throws, logs an error, or asks for
 * anything over HTTP that is not in `folders`.
 *
 * @template T
 * @param {{ folders?: Record<string, string>, width?: number, height?: number, hasTouch?: boolean }} options
 *   `folders` maps a path on the site, such as `/assets/`, to a folder. The first that matches is taken.
 * @param {(page: import("playwright-core").Page) => Promise<T>} work
 * @returns {Promise<T>}
 */
export async function withPage({ folders = {}, width = 1280, height = 720, hasTouch = false }, work) {
  /** @type {(error: Error) => void} */
  let fail = () => {};
  /** @type {Promise<never>} */
  const fault = new Promise((_, reject) => (fail = reject));
  const args = ["--enable-unsafe-swiftshader", "--disable-quic"];
  const browser = await chromium.launch({ executablePath: executable(), args, timeout: PATIENCE });
  const { server, site } = await serve(folders, fail);
  try {
    const page = await browser.newPage({ viewport: { width, height }, hasTouch, baseURL: site });
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", fail);
    page.on("console", (message) => {
      // The server has failed the test already, unless a route of the test's own gave that answer.
      if (message.type() === "error" && !message.text().includes("status of 404")) fail(new Error(message.text()));
    });
    /** @param {URL} url */
    const isElsewhere = (url) => url.protocol.startsWith("http") && url.origin !== site;
    await page.route(isElsewhere, (route) => {
      fail(new Error(`the page asked for ${route.request().url()}`));
      return route.abort();
    });
    return await Promise.race([fault, work(page)]);
  } finally {
    await browser.close();
    server.close().closeAllConnections();
  }
}
