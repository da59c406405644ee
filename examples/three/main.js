// A race against the AI. `?level=NAME` chooses another level than `demo`, `?vehicle=NAME` another of its vehicles, and
// `?laps=N` another length.
import { Assets, Paddock, Speakers, World } from "paddock-web";

import { Controls } from "./controls.js";
import { Hud, element } from "./hud.js";
import { View, makeRenderer } from "./view.js";

/** @param {string} name */
async function loadAssets(name) {
  const [assets, bar] = [new Assets(await Paddock.load()), /** @type {HTMLProgressElement} */ (element("#cover progress"))];
  try {
    await assets.fetchLevel("assets", name, (loaded, total) => {
      bar.value = loaded / total;
      element("#message").textContent = `Loading… ${(loaded / 1e6).toFixed(1)} of ${(total / 1e6).toFixed(1)} MB`;
    });
  } catch (cause) {
    const { message } = /** @type {Error} */ (cause);
    throw new Error(`${message}. Is the level \`${name}\` built into this page's folder \`assets\`?`, { cause });
  }
  return assets;
}

/**
 * Puts the player at the wheel, and on pole if the level has a track.
 * @param {World} world
 * @param {string | null} wanted
 */
function takeSeat(world, wanted) {
  if (wanted || world.status().vehicle === null) {
    const names = wanted ? [wanted] : world.info.vehicles.filter((it) => it.placed && it.wheels > 0).map((it) => it.name);
    if (!names.some((name) => world.seat(name) === null)) throw new Error("The level has no vehicle for you to drive.");
  }
  world.request("race");
}

/**
 * The game goes on without sound if the browser will play none.
 * @param {Assets} assets
 */
async function openSpeakers(assets) {
  try {
    const context = new AudioContext({ latencyHint: "interactive" });
    const speakers = await Speakers.create(context, assets);
    speakers.node.connect(context.destination);
    return { context, speakers, note: "" };
  } catch (error) {
    return { context: null, speakers: null, note: `There will be no sound: ${/** @type {Error} */ (error).message}.` };
  }
}

/** A browser may refuse a page its storage, and the game then goes on without it. @param {string} level */
function bestTimesOf(level) {
  const key = `paddock.${level}.best`;
  /** @template T @param {() => T} use */
  const tried = (use) => {
    try {
      return use();
    } catch {
      return null;
    }
  };
  return { read: () => tried(() => localStorage.getItem(key)), write: (/** @type {string} */ json) => tried(() => localStorage.setItem(key, json)) };
}

export async function run() {
  const options = new URLSearchParams(location.search);
  const [name, laps] = [options.get("level") ?? "demo", options.get("laps")];
  if (laps !== null && !/^\d{1,3}$/.test(laps)) throw new Error(`\`laps\` must be a whole number under 1000, not \`${laps}\`.`);
  // First, so that nobody waits for a download that cannot be shown.
  const renderer = makeRenderer(/** @type {HTMLCanvasElement} */ (element("#view")));
  const assets = await loadAssets(name);
  element("#message").textContent = "Building the scene…";
  const kept = bestTimesOf(name);
  const world = new World(assets, name, { bestTimes: kept.read(), ...(laps === null ? {} : { laps: Number(laps) }) });
  takeSeat(world, options.get("vehicle"));
  const [view, { context, speakers, note }] = await Promise.all([View.load(renderer, assets, name, world.info), openSpeakers(assets)]);
  const [hud, controls] = [new Hud(world.info), new Controls()];
  // To try things from the browser's console.
  Object.assign(globalThis, { game: { world, view, speakers } });

  // One step seats the wheels and the camera.
  world.step();
  const drawStill = () => view.draw(world.frame());
  drawStill();
  addEventListener("resize", drawStill);
  element("#cover progress").hidden = true;
  element("#message").textContent = note;
  await controls.started(element("#start"));
  removeEventListener("resize", drawStill);
  // A browser plays nothing until the user has pressed something, and some do not count a gamepad.
  context?.resume();
  for (const gesture of ["keydown", "pointerup"]) addEventListener(gesture, () => context?.resume());
  world.hush();
  world.speakers = speakers;
  // A hidden page gets no frames, and its engines would drone on.
  document.addEventListener("visibilitychange", () => document.hidden && world.hush());
  element("#cover").hidden = true;
  element("#hud").hidden = false;

  let firstPerson = false;
  let bestTime = world.status().race?.bestTime;
  let last = await new Promise(requestAnimationFrame);
  for (;;) {
    const now = await new Promise(requestAnimationFrame);
    if (renderer.getContext().isContextLost()) throw new Error("The browser has taken WebGL away. Reload the page.");
    const { input, actions } = controls.read();
    for (const action of actions) {
      if (action === "view") world.setFirstPerson((firstPerson = !firstPerson));
      else hud.say(world.request(action));
    }
    world.drive(input);
    const frame = world.advance((now - last) / 1000);
    last = now;
    view.draw(frame);
    const status = world.status();
    hud.show(status, frame);
    if (status.race?.bestTime !== bestTime) kept.write(world.bestTimes());
    bestTime = status.race?.bestTime;
  }
}
