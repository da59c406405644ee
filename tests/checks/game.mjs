// node game.mjs SESSION SITE ASSETS PICTURES: plays examples/three as a user would, and prints JSON.
//
// Software WebGL takes seconds over a frame. So the test owns the page's clock, and lets it draw only for a picture.
import { join } from "node:path";

import { withPage } from "./browser.mjs";

/** @import { Page } from "playwright-core" */
/** @typedef {{ world: import("paddock-web").World, view: import("../../examples/three/view.js").View, speakers: import("paddock-web").Speakers }} Game */
/** @typedef {{ game: Game, tick: (milliseconds: number) => Promise<void>, paints: boolean, progress: number[] }} Scope */

const [session, site, assets, pictures] = process.argv.slice(2);
const folders = { "/assets/": assets, "/": site };
/** In the page, `globalThis` is one. */
const scope = /** @type {Scope} */ (/** @type {unknown} */ (globalThis));

function takeOver() {
  const own = /** @type {any} */ (globalThis);
  /** @type {FrameRequestCallback[]} */
  const waiting = [];
  let now = 0;
  Object.assign(own, { scope: own, paints: true, progress: [] });
  own.requestAnimationFrame = (/** @type {FrameRequestCallback} */ callback) => waiting.push(callback);
  own.tick = async (/** @type {number} */ milliseconds) => {
    now += milliseconds;
    waiting.splice(0).forEach((callback) => callback(now));
    await new Promise((resolve) => setTimeout(resolve));
  };
  const context = /** @type {any} */ (WebGL2RenderingContext.prototype);
  for (const name of ["clear", "drawArrays", "drawElements", "drawElementsInstanced"]) {
    const draw = context[name];
    context[name] = function (/** @type {unknown[]} */ ...given) {
      if (own.paints) draw.apply(this, given);
    };
  }
  const note = (/** @type {MutationRecord[]} */ changes) => own.progress.push(/** @type {HTMLProgressElement} */ (changes[0].target).value);
  new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ["value"] });
}

/** @param {Page} page @param {number} seconds Passed a tenth of a second at a time. */
const wait = (page, seconds) =>
  page.evaluate(async (count) => {
    for (let tick = 0; tick < count; tick++) await scope.tick(100);
  }, Math.round(10 * seconds));

/** @param {Page} page */
const status = (page) => page.evaluate(() => scope.game.world.status());

/** @param {Page} page @param {string} name */
async function shoot(page, name) {
  await page.evaluate(async () => {
    scope.paints = true;
    await scope.tick(0);
    scope.paints = false;
  });
  await page.screenshot({ path: join(pictures, `game_${name}.png`) });
}

/** @param {Page} page @param {string} query */
async function open(page, query) {
  await page.addInitScript(takeOver);
  await page.goto(`/index.html${query}`);
  await page.locator("#start:visible, .failed").waitFor();
  if (await page.locator(".failed").count()) throw new Error(String(await page.locator("#message").textContent()));
  // Not before, as the first frame also draws the sky's light.
  await page.evaluate(() => (scope.paints = false));
}

/** Runs in the page: the keys that a careful driver would hold now. @param {number} grip In m/s². */
function choose(grip) {
  const { world } = scope.game;
  const { telemetry, vehicle, race } = world.status();
  const { translation: [x, , z], rotation: [, qy, , qw] } = world.frame().vehicles[vehicle ?? 0];
  const { points, length } = world.info.course ?? { points: [], length: 0 };
  const [count, speed] = [points.length / 3 - 1, telemetry?.speed ?? 0];
  const at = (/** @type {number} */ index) => [0, 2].map((axis) => points[3 * (index % count) + axis]);
  const away = Array.from({ length: count }, (_, index) => Math.hypot(at(index)[0] - x, at(index)[1] - z));
  const nearest = away.indexOf(Math.min(...away));
  const ahead = (/** @type {number} */ metres) => at(nearest + Math.round((metres * count) / length));
  const heading = (/** @type {number[]} */ from, /** @type {number[]} */ to) => Math.atan2(to[0] - from[0], to[1] - from[1]);
  const error = Math.sin(heading([x, z], ahead(6 + 0.6 * speed)) - 2 * Math.atan2(qy, qw)) - 0.12 * (telemetry?.steer ?? 0);
  const allows = (/** @type {number} */ metres) => {
    const [from, by, to] = [0, 6, 12].map((further) => ahead(metres + further));
    return Math.sqrt((grip * 6) / Math.abs(Math.sin(heading(by, to) - heading(from, by))) + 1.5 * grip * metres);
  };
  const safe = Math.min(...Array.from({ length: 80 }, (_, step) => allows(3 * step)));
  const keys = { ArrowLeft: error > 0.02, ArrowRight: error < -0.02, ArrowUp: speed < safe - 1, ArrowDown: speed > safe + 1 };
  return { keys, own: race?.standings.find((it) => it.vehicle === vehicle) };
}

/** Runs in the page, with its clock stopped, so that the revs hold. */
async function listen() {
  const { node } = scope.game.speakers;
  const analyser = new AnalyserNode(node.context, { fftSize: 32768 });
  node.connect(analyser);
  const until = node.context.currentTime + 2;
  while (node.context.currentTime < until) await new Promise((resolve) => setTimeout(resolve, 50));
  const samples = new Float32Array(analyser.fftSize);
  analyser.getFloatTimeDomainData(samples);
  return { shown: document.getElementById("rpm")?.textContent, rate: node.context.sampleRate, samples: Array.from(samples) };
}

/** Runs in the page: whether every rival is too far off for its engine to be taken for the player's. */
function isAlone() {
  const { world } = scope.game;
  const [own, places] = [world.status().vehicle ?? 0, world.frame().vehicles.map((it) => it.translation)];
  const rivals = world.status().race?.standings.filter((it) => it.ai) ?? [];
  return rivals.every(({ vehicle }) => Math.hypot(...places[vehicle].map((part, axis) => part - places[own][axis])) > 60);
}

/** Gives a function that holds just the keys that it is given. @param {Page} page */
function keyboardOf(page) {
  /** @type {Record<string, boolean>} */
  const down = {};
  /** @param {Record<string, boolean>} keys */
  return async (keys) => {
    for (const key of new Set([...Object.keys(down), ...Object.keys(keys)])) {
      if (Boolean(keys[key]) !== Boolean(down[key])) await page.keyboard[keys[key] ? "down" : "up"](key);
      down[key] = keys[key];
    }
  };
}

/** @param {Page} page */
async function lap(page) {
  await open(page, "?laps=1");
  const progress = await page.evaluate(() => scope.progress);
  await page.keyboard.press("Enter");
  await wait(page, 0.3);
  const countdown = await page.locator("#banner").textContent();
  await wait(page, 2);
  await shoot(page, "grid");

  const hold = keyboardOf(page);
  let now = await page.evaluate(choose, 7.5);
  for (let tick = 0; tick < 1200 && !now.own?.finishTime; tick++, now = await page.evaluate(choose, 7.5)) {
    await hold(now.keys);
    await wait(page, 0.1);
    if (tick === 150) await shoot(page, "racing");
  }
  const banner = await page.locator("#banner").textContent();
  const rivals = (await status(page)).race?.standings.filter((it) => it.ai) ?? [];

  // A handbrake turn, seen from behind and then a steer from the seat.
  await hold({ ArrowLeft: true, Space: true });
  await wait(page, 1.2);
  await shoot(page, "sliding");
  const drawn = await page.evaluate(() => {
    const { world } = scope.game;
    return Object.fromEntries(world.frame().effects.map((quads, index) => [world.info.effects[index].name, quads.length / 36]));
  });
  await hold({});
  await page.keyboard.press("KeyR");
  await page.keyboard.press("KeyV");
  await wait(page, 3);
  const hands = () => page.evaluate(() => Array.from(scope.game.world.frame().riders.at(-1)?.joints ?? []));
  const before = await hands();
  await hold({ KeyD: true });
  await wait(page, 0.1);
  await shoot(page, "cockpit");
  const handMoved = Math.max(...(await hands()).map((number, index) => Math.abs(number - before[index])));
  await hold({});
  const rivalsCovered = Math.min(...rivals.map((it) => it.covered));

  // Another visit has that lap as its ghost. The rivals are let go first, so that only the player's engine is heard.
  await open(page, "?laps=1");
  await page.keyboard.press("Enter");
  await wait(page, 20);
  const notes = [];
  for (const ticks of [0, 25, 40]) {
    for (let tick = 0; tick < ticks; tick++) {
      await hold((await page.evaluate(choose, 7.5)).keys);
      await wait(page, 0.1);
    }
    if (!(await page.evaluate(isAlone))) throw new Error("a rival is near enough to be heard");
    notes.push(await page.evaluate(listen));
  }
  // A ghost is hidden while it is where the player is.
  await hold({ ArrowDown: true });
  await wait(page, 2);
  const [ghost, best] = [await page.evaluate(() => scope.game.world.frame().ghost), (await status(page)).race?.bestTime];
  return { ghost, best, progress, countdown, banner, own: now.own, rivalsCovered, notes, smoke: drawn.tyre_smoke, marks: drawn.skid_marks, handMoved };
}

/** Drives a level's stage as far as the snow. @param {Page} page */
async function stage(page) {
  await open(page, `?level=${process.env.LEVEL ?? "rally"}`);
  await page.keyboard.press("Enter");
  const hold = keyboardOf(page);
  let now = await page.evaluate(choose, 3);
  for (const [view, metres] of Object.entries({ forest: 650, snow: 2050 })) {
    for (let tick = 0; tick < 1500 && (now.own?.covered ?? 0) < metres; tick++, now = await page.evaluate(choose, 3)) {
      await hold(now.keys);
      await wait(page, 0.1);
    }
    await shoot(page, view);
  }
  return { own: now.own };
}

/** @param {Page} page */
async function hands(page) {
  await open(page, "");
  await page.locator("#start").tap();
  await wait(page, 5);
  const [screen, touchPoints] = [await page.context().newCDPSession(page), []];
  for (const hold of ["throttle", "left"]) {
    const box = (await page.locator(`[data-hold=${hold}]`).boundingBox()) ?? { x: 0, y: 0 };
    /** @type {{ x: number, y: number, id: number }[]} */ (touchPoints).push({ x: box.x + 20, y: box.y + 20, id: touchPoints.length });
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await wait(page, hold === "left" ? 0.2 : 1.5);
  }
  const touch = (await status(page)).telemetry;
  await shoot(page, "touch");
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await wait(page, 0.5);
  const lifted = (await status(page)).telemetry?.throttle;

  await page.evaluate(() => {
    const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: index === 7, value: index === 7 ? 0.5 : 0 }));
    Object.assign(navigator, { getGamepads: () => [null, { mapping: "standard", axes: [-0.6, 0, 0, 0], buttons }] });
  });
  await wait(page, 0.4);
  return { touch, lifted, pad: (await status(page)).telemetry };
}

/** @param {Page} page */
async function faults(page) {
  /** @param {string} query */
  const message = async (query = "") => {
    await page.goto(`/index.html${query}`);
    return page.locator(".failed #message").textContent();
  };
  /** @param {string} path */
  const without = async (path) => {
    await page.route(`/${path}`, (route) => route.fulfill({ status: 404 }), { times: 1 });
    return message();
  };
  const [noFile, noScript] = [await without("assets/map/car.glb"), await without("main.js")];
  const noVehicle = await message(`?vehicle=${encodeURIComponent("<b>cart</b>")}`);
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  const noWebgl = await message();
  await page.screenshot({ path: join(pictures, "game_fault.png") });
  return { noFile, noScript, noVehicle, noWebgl };
}

const size = session === "hands" ? { width: 390, height: 700, hasTouch: true } : { width: 960, height: 540 };
/** @type {Record<string, (page: Page) => Promise<object>>} */
const sessions = { lap, stage, hands, faults };
const play = sessions[session];
console.log(JSON.stringify(await withPage({ folders, ...size }, play)));
