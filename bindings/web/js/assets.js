import { Handle, address, read } from "./paddock.js";

/** Files that `paddock build` wrote, by their paths in its folder, such as `map/car.json`. It needs no manifest. */
export class Assets extends Handle {
  /** @type {Map<string, Uint8Array<ArrayBuffer>>} */
  #files = new Map();

  /** @param {import("./paddock.js").Paddock} paddock */
  constructor(paddock) {
    super(paddock, "assets");
    this.call("new");
  }

  /**
   * Adds a file that you have the bytes of, as from an archive.
   * @param {string} path
   * @param {Uint8Array | ArrayBuffer} bytes
   */
  set(path, bytes) {
    const own = new Uint8Array(bytes instanceof Uint8Array ? bytes : bytes.slice(0));
    this.call("insert", { path }, own);
    this.#files.set(path, own);
  }

  /** @param {string} path */
  get(path) {
    const bytes = this.#files.get(path);
    if (!bytes) throw new Error(`${path} has not been loaded`);
    return bytes;
  }

  paths() {
    return [...this.#files.keys()];
  }

  /**
   * Loads those of `paths` that it lacks.
   * @param {string | URL} folder
   * @param {string[]} paths
   * @param {(path: string, loaded: number, total: number) => void} [onProgress]
   */
  async fetch(folder, paths, onProgress) {
    const base = address(folder);
    base.pathname = base.pathname.replace(/\/?$/, "/");
    let hasFailed = false;
    /** @param {string} path */
    const load = async (path) => {
      const url = new URL(path.split("/").map(encodeURIComponent).join("/"), base);
      // The other files go on loading, and their progress must not replace the caller's message.
      this.set(path, await read(url, (loaded, total) => hasFailed || onProgress?.(path, loaded, total)));
    };
    await Promise.all(paths.filter((path) => !this.#files.has(path)).map(load)).catch((error) => {
      hasFailed = true;
      throw error;
    });
  }

  /**
   * Loads all that it takes to play a level. Files name further files, so the total grows at first.
   * @param {string | URL} folder
   * @param {string} level
   * @param {(loaded: number, total: number) => void} [onProgress] In bytes.
   */
  async fetchLevel(folder, level, onProgress) {
    /** @type {Map<string, number[]>} */
    const sizes = new Map();
    /** @param {number} column */
    const sum = (column) => [...sizes.values()].reduce((all, size) => all + size[column], 0);
    for (;;) {
      /** @type {string[]} */
      const needed = this.call("needed", { level });
      if (needed.every((path) => this.#files.has(path))) return;
      await this.fetch(folder, needed, (path, loaded, total) => {
        // A server that compresses gives the compressed length.
        sizes.set(path, [loaded, Math.max(loaded, total)]);
        onProgress?.(sum(0), sum(1));
      });
    }
  }

  /**
   * What each material of a palette, a track or a level is like to drive on, for a `Vehicle`'s ground.
   * @param {string} name
   * @returns {Record<string, import("./types.js").GroundMaterial>}
   */
  materials(name) {
    return this.call("materials", { name });
  }
}
