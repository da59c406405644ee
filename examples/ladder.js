// Plays an engine from the loops that `paddock audio ladder` bakes. It needs Web Audio, and no WebAssembly.
// docs/formats.md describes the table.

/**
 * @typedef {{ rpm: number, on_load: string, off_load: string }} Rung
 * @typedef {{ rpm: number[], rungs: number[], on_load: number[][], off_load: number[][] }} Fade
 * @typedef {{ format: string, version: number, rungs: Rung[], windows: Fade[] }} Table
 * @typedef {{ rung: number, load: "on_load" | "off_load", source: AudioBufferSourceNode, volume: GainNode }} Loop
 */

/** Seconds by which pitch and gain lag a change, which hides the steps between frames. */
const LAG = 0.02;

/** @param {string} url */
async function fetchFile(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: ${response.status}`);
  return response;
}

/**
 * The two gains at `rpm`, on straight lines between rows of [rpm, lower gain, upper gain].
 * @param {number[][]} rows
 * @param {number} rpm
 */
function gainsAt(rows, rpm) {
  const found = rows.findIndex((row, index) => index > 0 && row[0] >= rpm);
  const next = found < 0 ? rows.length - 1 : found;
  const [from, to] = [rows[next - 1], rows[next]];
  const share = Math.min(Math.max((rpm - from[0]) / (to[0] - from[0]), 0), 1);
  return [1, 2].map((column) => from[column] + (to[column] - from[column]) * share);
}

export class Engine {
  /**
   * Loads a ladder and starts it, silent until the first `set`.
   * @param {BaseAudioContext} context
   * @param {string} folder The URL of the folder that has ladder.json.
   */
  static async load(context, folder) {
    /** @type {Table} */
    const table = await (await fetchFile(`${folder}/ladder.json`)).json();
    if (table.format !== "paddock/ladder" || table.version > 1) throw new Error(`${folder} is no ladder of version 1`);
    const loading = table.rungs.flatMap((files, rung) =>
      /** @type {const} */ (["on_load", "off_load"]).map(async (load) => {
        const buffer = await context.decodeAudioData(await (await fetchFile(`${folder}/${files[load]}`)).arrayBuffer());
        const source = new AudioBufferSourceNode(context, { buffer, loop: true });
        source.playbackRate.value = table.rungs[0].rpm / files.rpm;
        const volume = new GainNode(context, { gain: 0 });
        source.connect(volume).connect(context.destination);
        return { rung, load, source, volume };
      }),
    );
    const loops = await Promise.all(loading);
    // The gains count on the loops' cranks being in step, so all start on one frame and none ever stops.
    const start = context.currentTime + LAG;
    for (const { source } of loops) source.start(start);
    return new Engine(table, loops);
  }

  /**
   * @param {Table} table
   * @param {Loop[]} loops
   */
  constructor(table, loops) {
    this.table = table;
    this.loops = loops;
    this.idle = table.rungs[0].rpm;
    this.redline = table.rungs[table.rungs.length - 1].rpm;
  }

  /**
   * @param {number} rpm
   * @param {number} throttle From 0 to 1.
   * @param {number} time On the context's clock.
   */
  set(rpm, throttle, time) {
    const { rungs, windows } = this.table;
    const fade = windows.find((each) => rpm <= each.rpm[1]) ?? windows[windows.length - 1];
    for (const { rung, load, source, volume } of this.loops) {
      const gain = gainsAt(fade[load], rpm)[fade.rungs.indexOf(rung)] ?? 0;
      volume.gain.setTargetAtTime(gain * (load === "on_load" ? throttle : 1 - throttle), time, LAG);
      source.playbackRate.setTargetAtTime(rpm / rungs[rung].rpm, time, LAG);
    }
  }
}
