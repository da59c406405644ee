// The WebAssembly module, and calls into it. ../src/lib.rs is the other side.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(size: number) => number} request
 * @property {(jsonSize: number) => number} call
 * @property {() => number} reply
 * @property {() => number} floats
 * @property {(id: number, frames: number) => number} render
 */

/**
 * The bytes at `url`. In Node that may be a `file:` URL.
 * @param {URL} url
 * @param {(loaded: number, total: number) => void} [onProgress] In bytes. The total is zero if it is not known.
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function read(url, onProgress) {
  try {
    // Asked for in this way, Node's module is nothing that a bundler would try to include.
    const files = /** @type {any} */ (globalThis).process?.getBuiltinModule?.("node:fs/promises");
    if (files && url.protocol === "file:") return new Uint8Array(await files.readFile(url));
    const response = await fetch(url);
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    const [total, parts, reader] = [Number(response.headers.get("content-length")), [], response.body.getReader()];
    let loaded = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      /** @type {BlobPart[]} */ (parts).push(part.value);
      onProgress?.((loaded += part.value.length), total);
    }
    return new Uint8Array(await new Blob(parts).arrayBuffer());
  } catch (cause) {
    throw new Error(`cannot load ${url}: ${cause instanceof Error ? cause.message : cause}`, { cause });
  }
}

/**
 * JSON has no NaN, and would pass one on as a `null` that means "left out".
 * @param {string} key
 * @param {unknown} value
 */
function checked(key, value) {
  if (typeof value === "number" && !Number.isFinite(value)) throw new RangeError(`\`${key}\` is ${value}`);
  return value instanceof Float32Array || value instanceof Float64Array ? Array.from(value) : value;
}

/** @param {object} call */
export const encode = (call) => new TextEncoder().encode(JSON.stringify(call, checked));

/** One instance of the module. Everything else is made from one. */
export class Paddock {
  #exports;
  #made = 0;

  /**
   * @param {string | URL | BufferSource} [wasm] Where `paddock.wasm` is, or its bytes. It is beside the package, unless
   *   a bundler has left it behind.
   */
  static async load(wasm = new URL("../paddock.wasm", import.meta.url)) {
    const isAddress = typeof wasm === "string" || wasm instanceof URL;
    const module = await WebAssembly.compile(isAddress ? await read(address(wasm)) : wasm);
    return new Paddock(module, await WebAssembly.instantiate(module));
  }

  /**
   * @private
   * @param {WebAssembly.Module} module
   * @param {WebAssembly.Instance} instance
   */
  constructor(module, instance) {
    /** @internal */
    this.module = module;
    this.#exports = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
  }

  /** @internal */
  newId() {
    return ++this.#made;
  }

  /**
   * @internal
   * @param {object} call
   * @param {Uint8Array} [bytes]
   * @returns {any}
   */
  call(call, bytes = new Uint8Array()) {
    const [wasm, json] = [this.#exports, encode(call)];
    // Each call into the module may grow its memory, which gives it a new buffer. A pointer comes back signed.
    const start = wasm.request(json.length + bytes.length) >>> 0;
    new Uint8Array(wasm.memory.buffer).set(json, start);
    new Uint8Array(wasm.memory.buffer).set(bytes, start + json.length);
    const size = wasm.call(json.length);
    const [text, floats] = [wasm.reply() >>> 0, wasm.floats() >>> 0];
    /** @param {string} _ @param {any} value */
    const revive = (_, value) =>
      value?.floats?.length === 2
        ? new Float32Array(wasm.memory.buffer, floats, value.floats[1]).slice(value.floats[0])
        : value;
    const reply = JSON.parse(new TextDecoder().decode(new Uint8Array(wasm.memory.buffer, text, size)), revive);
    if ("error" in reply) throw new Error(reply.error);
    return reply.value;
  }

  /**
   * @internal
   * @param {number} id
   * @param {Float32Array} samples
   */
  render(id, samples) {
    const start = this.#exports.render(id, samples.length) >>> 0;
    samples.set(new Float32Array(this.#exports.memory.buffer, start, samples.length));
  }
}

/**
 * A path is from the page or, in Node, from the working folder.
 * @param {string | URL} place
 * @returns {URL}
 */
export function address(place) {
  const urls = /** @type {any} */ (globalThis).process?.getBuiltinModule?.("node:url");
  if (place instanceof URL || /^(https?|file|data|blob):/.test(place)) return new URL(place);
  return globalThis.location || !urls ? new URL(place, globalThis.document?.baseURI ?? location.href) : urls.pathToFileURL(place);
}

/** Something that lives in the module's memory, until it is freed. */
export class Handle {
  #kind;

  /**
   * @param {Paddock} paddock
   * @param {string} kind
   */
  constructor(paddock, kind) {
    this.#kind = kind;
    this.paddock = paddock;
    /** @internal */
    this.id = paddock.newId();
  }

  /**
   * @internal
   * @param {string} method
   * @param {unknown} [argument]
   * @param {Uint8Array} [bytes]
   */
  call(method, argument = {}, bytes) {
    return this.paddock.call({ id: this.id, [this.#kind]: { [method]: argument } }, bytes);
  }

  /** The garbage collector cannot give its memory back. */
  free() {
    this.paddock.call({ id: this.id, free: {} });
  }
}
