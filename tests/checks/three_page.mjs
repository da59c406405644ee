// node three_page.mjs ASSETS SHOT.png RPM...: opens examples/three on a folder of assets, revs it as a user would, and
// prints JSON: what the page showed, and the sound that its ladder player renders at each RPM.
import { fileURLToPath } from "node:url";

import { SITE, withPage } from "./browser.mjs";

const [assets, shot, ...speeds] = process.argv.slice(2);
/** @param {string} path */
const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
const folders = { "/assets/": assets, "/node_modules/": beside("../node_modules"), "/": beside("../../examples/three") };

/**
 * Runs in the page. Holds each speed for half a second to settle and a second to be heard, all on one engine.
 * @param {{ module: string, speeds: number[], throttle: number }} drive
 */
async function render({ module, speeds, throttle }) {
  /** @type {typeof import("../../examples/three/ladder.js")} */
  const { Engine } = await import(module);
  const [rate, hold] = [48_000, 1.5];
  const context = new OfflineAudioContext(1, speeds.length * hold * rate, rate);
  const engine = await Engine.load(context, "assets/ladder");
  speeds.forEach((rpm, index) => engine.set(rpm, throttle, index * hold));
  const samples = (await context.startRendering()).getChannelData(0);
  const ends = speeds.map((_, index) => (index + 1) * hold * rate);
  return JSON.stringify(ends.map((end) => Array.from(samples.subarray(end - rate, end))));
}

const report = await withPage({ folders, width: 800, height: 450 }, async (page) => {
  await page.goto(`${SITE}/index.html`);
  await page.locator("button:enabled").hover();
  const before = await page.locator("output").textContent();
  await page.mouse.down();
  await page.waitForFunction(() => document.getElementsByTagName("meter")[0].value > 0.8);
  const revving = await page.locator("output").textContent();
  await page.screenshot({ path: shot });
  await page.mouse.up();
  await page.waitForFunction(() => document.getElementsByTagName("meter")[0].value < 0.4);
  const lifted = await page.locator("output").textContent();

  /** @param {number} throttle */
  const heard = async (throttle) =>
    JSON.parse(await page.evaluate(render, { module: `${SITE}/ladder.js`, speeds: speeds.map(Number), throttle }));
  return { before, revving, lifted, on_load: await heard(1), off_load: await heard(0) };
});
console.log(JSON.stringify(report));
