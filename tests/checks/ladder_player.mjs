// node ladder_player.mjs ASSETS RPM...: prints as JSON the sound that examples/ladder.js renders at each RPM, on and off load.
import { fileURLToPath } from "node:url";

import { withPage } from "./browser.mjs";

const [assets, ...speeds] = process.argv.slice(2);
const folders = { "/assets/": assets, "/": fileURLToPath(new URL("../../examples", import.meta.url)) };

/**
 * Runs in the page. Holds each speed for half a second to settle and a second to be heard, all on one engine.
 * @param {{ module: string, speeds: number[], throttle: number }} drive
 */
async function render({ module, speeds, throttle }) {
  /** @type {typeof import("../../examples/ladder.js")} */
  const { Engine } = await import(module);
  const [rate, hold] = [48_000, 1.5];
  const context = new OfflineAudioContext(1, speeds.length * hold * rate, rate);
  const engine = await Engine.load(context, "assets/ladder");
  speeds.forEach((rpm, index) => engine.set(rpm, throttle, index * hold));
  const samples = (await context.startRendering()).getChannelData(0);
  const ends = speeds.map((_, index) => (index + 1) * hold * rate);
  return JSON.stringify(ends.map((end) => Array.from(samples.subarray(end - rate, end))));
}

const report = await withPage({ folders }, async (page) => {
  await page.route("/", (route) => route.fulfill({ contentType: "text/html", body: "<link rel=icon href=data:,>" }));
  await page.goto("/");
  /** @param {number} throttle */
  const heard = async (throttle) =>
    JSON.parse(await page.evaluate(render, { module: "/ladder.js", speeds: speeds.map(Number), throttle }));
  return { on_load: await heard(1), off_load: await heard(0) };
});
console.log(JSON.stringify(report));
