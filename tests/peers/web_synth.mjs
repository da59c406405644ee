// node web_synth.mjs PACKAGE SOUND.json SECONDS: prints the CPU seconds that a sweep of the revs takes, in an audio
// worklet's blocks. It is the second of two, so that the module has been compiled.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, file, seconds] = process.argv.slice(2);
/** @type {typeof import("paddock-web")} */
const { Assets, Paddock, Voice } = await import(pathToFileURL(`${folder}/js/index.js`).href);
const assets = new Assets(await Paddock.load());
assets.set("audio/engine.json", readFileSync(file));
const [voice, block] = [new Voice(assets, "engine", 48_000), new Float32Array(128)];

function sweep() {
  const start = process.cpuUsage();
  for (let second = 0; second < Number(seconds); second++) {
    voice.set({ rpm: 1000 + 100 * second, throttle: second % 2 });
    for (let frame = 0; frame < 48_000; frame += block.length) voice.render(block);
  }
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

sweep();
console.log(sweep());
