// Headless Chromium for the tests: the one that PADDOCK_CHROMIUM names, or else `chromium` on the PATH.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** The origin of the folders that a page is given. Requests to it are answered from disk, so nothing listens. */
export const SITE = "http://localhost";

/** Software WebGL on a busy machine can take this long over a first frame, in milliseconds. */
const PATIENCE = 300_000;

function executable() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const found = process.env.PADDOCK_CHROMIUM ?? onPath.find(existsSync);
  if (!found) throw new Error("install Chromium, or set PADDOCK_CHROMIUM to its program");
  return found;
}

/**
 * Runs `work` on a new page, and closes the browser. It fails if the page throws, logs an error, or asks for
 * anything over HTTP that is not in `folders`.
 *
 * @template T
 * @param {{ folders?: Record<string, string>, width?: number, height?: number }} options `folders` maps a path on
 *   `SITE`, such as `/assets/`, to a folder. The first that matches is taken.
 * @param {(page: import("playwright-core").Page) => Promise<T>} work
 * @returns {Promise<T>}
 */
export async function withPage({ folders = {}, width = 1280, height = 720 }, work) {
  const args = ["--enable-unsafe-swiftshader", "--disable-quic"];
  const browser = await chromium.launch({ executablePath: executable(), args, timeout: PATIENCE });
  try {
    const page = await browser.newPage({ viewport: { width, height } });
    page.setDefaultTimeout(PATIENCE);
    /** @type {(error: Error) => void} */
    let fail = () => {};
    /** @type {Promise<never>} */
    const fault = new Promise((_, reject) => (fail = reject));
    page.on("pageerror", fail);
    page.on("console", (message) => message.type() === "error" && fail(new Error(message.text())));
    await page.route(/^https?:/, (route) => {
      const url = new URL(route.request().url());
      const prefix = Object.keys(folders).find((path) => url.origin === SITE && url.pathname.startsWith(path));
      const path = prefix && join(folders[prefix], decodeURIComponent(url.pathname.slice(prefix.length)));
      if (path && existsSync(path)) return route.fulfill({ path });
      fail(new Error(`the page asked for ${url}`));
      return route.abort();
    });
    return await Promise.race([fault, work(page)]);
  } finally {
    await browser.close();
  }
}
