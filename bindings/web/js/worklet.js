// Runs the module on the audio thread. It imports nothing, as bundlers copy a worklet without following its imports,
// and the page encodes each call, as a worklet has no TextEncoder.

/** @type {{ AudioWorkletProcessor: new () => { port: MessagePort }, registerProcessor: (name: string, type: unknown) => void }} */
const { AudioWorkletProcessor, registerProcessor } = /** @type {any} */ (globalThis);

/** @typedef {[json: Uint8Array, bytes?: Uint8Array]} Call */

class Processor extends AudioWorkletProcessor {
  #wasm;
  #source;
  #isOpen = true;
  /** All of the module's memory. It is made again only when that grows. */
  #floats = new Float32Array();

  /** @param {{ processorOptions: { module: WebAssembly.Module, calls: Call[], source: number } }} options */
  constructor({ processorOptions: { module, calls, source } }) {
    super();
    const { exports } = new WebAssembly.Instance(module);
    this.#wasm = /** @type {import("./paddock.js").Exports} */ (/** @type {unknown} */ (exports));
    this.#source = source;
    calls.forEach((call) => this.#obey(call));
    this.port.onmessage = ({ data }) => (data ? this.#obey(data) : (this.#isOpen = false));
  }

  /** @param {Call} call */
  #obey([json, bytes]) {
    const start = this.#wasm.request(json.length + (bytes?.length ?? 0)) >>> 0;
    const memory = new Uint8Array(this.#wasm.memory.buffer);
    memory.set(json, start);
    if (bytes) memory.set(bytes, start + json.length);
    this.#wasm.call(json.length);
  }

  /**
   * @param {Float32Array[][]} _
   * @param {Float32Array[][]} outputs
   */
  process(_, outputs) {
    const channels = outputs[0];
    const first = this.#wasm.render(this.#source, channels[0].length) >>> 2;
    if (this.#floats.length === 0) this.#floats = new Float32Array(this.#wasm.memory.buffer);
    for (let channel = 0; channel < channels.length; channel++) {
      const samples = channels[channel];
      for (let frame = 0; frame < samples.length; frame++) samples[frame] = this.#floats[first + frame * channels.length + channel];
    }
    return this.#isOpen;
  }
}

registerProcessor("paddock", Processor);
