/** @import { Assets } from "./assets.js" */
import { Handle, encode } from "./paddock.js";

/**
 * @typedef {object} VoiceOptions
 * @property {number[]} [revs] A vehicle's `info.revs`, to fit an engine's sound to.
 */

/** One playing copy of a sound, rendered on this thread: to a file, or in Node. For a page, see `VoiceNode`. */
export class Voice extends Handle {
  /**
   * @param {Assets} assets With `audio/NAME.json`, and `audio/NAME.bin` if there is one.
   * @param {string} name
   * @param {number} rate In hertz.
   * @param {VoiceOptions} [options]
   */
  constructor(assets, name, rate, { revs } = {}) {
    super(assets.paddock, "voice");
    this.call("new", { assets: assets.id, name, rate, revs });
  }

  /** @param {Record<string, number>} inputs A trigger fires on 1. Names that the sound lacks are ignored. */
  set(inputs) {
    this.call("set", inputs);
  }

  /** Shuts an engine off, and fades the sound out. */
  stop() {
    this.call("stop");
  }

  /** @param {Float32Array} samples To fill with the next ones, in mono. */
  render(samples) {
    this.paddock.render(this.id, samples);
  }
}

/** How the scenery round a listener reverberates, for a page with physics and a Web Audio graph of its own. */
export class Acoustics extends Handle {
  /** @param {import("./paddock.js").Paddock} paddock */
  constructor(paddock) {
    super(paddock, "acoustics");
    /**
     * To cast from the listener, each as the way from its start to its end.
     * @type {import("./types.js").Vec3[]}
     */
    this.rays = this.call("rays");
  }

  /**
   * `reverb` is a multiple of the direct sound's level, and falls 60 dB in `decay` seconds. `outdoors` multiplies the
   * level's `ambience` that has no `position`.
   * @param {(number | null)[]} distances At which each of `rays` hit, or `null`.
   * @returns {{ reverb: number, decay: number, outdoors: number }}
   */
  measure(distances) {
    return this.call("measure", { distances });
  }
}

/** The ids of what each worklet holds. It has a module of its own. */
const [ASSETS, SOURCE] = [1, 2];

/** A source that runs in an AudioWorklet. Connect its `node`. */
class Worklet {
  /** @param {AudioWorkletNode} node */
  constructor(node) {
    this.node = node;
  }

  /**
   * @internal
   * @param {object} call
   * @param {Uint8Array} [bytes]
   */
  send(call, bytes) {
    this.node.port.postMessage([encode({ id: SOURCE, ...call }), bytes]);
  }

  /** Ends it for good. */
  close() {
    this.node.port.postMessage(null);
    this.node.disconnect();
  }
}

/**
 * @param {BaseAudioContext} context
 * @param {Assets} assets
 * @param {object} making The call that makes the source.
 * @param {number} channels
 * @param {string | URL} [worklet]
 */
async function start(context, assets, making, channels, worklet = new URL("./worklet.js", import.meta.url)) {
  if (!context.audioWorklet) throw new Error("a browser plays a worklet only on a page from https or from localhost");
  await context.audioWorklet.addModule(worklet);
  const sounds = assets.paths().filter((path) => path.startsWith("audio/"));
  const calls = [
    [encode({ id: ASSETS, assets: { new: {} } })],
    ...sounds.map((path) => [encode({ id: ASSETS, assets: { insert: { path } } }), assets.get(path)]),
    [encode({ id: SOURCE, ...making })],
  ];
  const processorOptions = { module: assets.paddock.module, calls, source: SOURCE };
  return new AudioWorkletNode(context, "paddock", { numberOfInputs: 0, outputChannelCount: [channels], processorOptions });
}

/** One playing copy of a sound, in mono, for a Web Audio graph of your own. */
export class VoiceNode extends Worklet {
  /**
   * @param {BaseAudioContext} context
   * @param {Assets} assets
   * @param {string} name
   * @param {VoiceOptions & { worklet?: string | URL }} [options] `worklet` is where the package's `worklet.js` is, if a
   *   bundler has left it behind.
   */
  static async create(context, assets, name, { revs, worklet } = {}) {
    // A worklet has nobody to throw to, so the sound is tried here first.
    new Voice(assets, name, context.sampleRate, { revs }).free();
    const making = { voice: { new: { assets: ASSETS, name, rate: context.sampleRate, revs } } };
    return new VoiceNode(await start(context, assets, making, 1, worklet));
  }

  /** @param {Record<string, number>} inputs As for a `Voice`. */
  set(inputs) {
    this.send({ voice: { set: inputs } });
  }

  stop() {
    this.send({ voice: { stop: {} } });
  }
}

/** All the sounds of a `World`, in stereo, with distance and Doppler shift. Make it that world's `speakers`. */
export class Speakers extends Worklet {
  /**
   * @param {BaseAudioContext} context
   * @param {Assets} assets
   * @param {{ worklet?: string | URL }} [options] As for a `VoiceNode`.
   */
  static async create(context, assets, { worklet } = {}) {
    const trial = new Handle(assets.paddock, "mixer");
    trial.call("new", { assets: assets.id, rate: context.sampleRate });
    trial.free();
    return new Speakers(await start(context, assets, { mixer: { new: { assets: ASSETS, rate: context.sampleRate } } }, 2, worklet));
  }

  /** @param {string} cues From a world's step. */
  play(cues) {
    this.send({ mixer: { play: {} } }, new TextEncoder().encode(cues));
  }
}
