/** @import { DriveInput, Frame, Status, Vec3, WorldInfo } from "./types.js" */
import { Handle } from "./paddock.js";

/** In seconds. A page that has stalled for longer does not make the time up. */
const LONGEST_ADVANCE = 0.25;

/**
 * A level with its own physics, its AI race, and one player. It is the simulation that `paddock play` runs.
 *
 * What the player asks for may be refused. Those methods return the reason as a sentence, or else `null`.
 */
export class World extends Handle {
  #owed = 0;

  /**
   * Where its sounds go.
   * @type {{ play(cues: string): void } | null}
   */
  speakers = null;

  /**
   * @param {import("./assets.js").Assets} assets With what `fetchLevel` loads.
   * @param {string} level
   * @param {{ laps?: number, bestTimes?: string | null }} [options] `laps` replaces the level's own. `bestTimes` is what
   *   {@link World#bestTimes} once gave.
   */
  constructor(assets, level, options = {}) {
    super(assets.paddock, "world");
    /** @type {WorldInfo} */
    this.info = this.call("new", { ...options, assets: assets.id, level });
  }

  /**
   * Puts the player straight in the driver's seat of one of the level's vehicles.
   * @param {string} vehicle
   * @returns {string | null}
   */
  seat(vehicle) {
    return this.call("seat", { vehicle });
  }

  /**
   * @param {"race" | "reset" | "lights" | "mount" | "dismount"} what To start the race afresh from pole, to be put back on
   *   the road, to switch the headlights, to get into the nearest seat, or to get out.
   * @returns {string | null}
   */
  request(what) {
    return this.call("request", what);
  }

  /**
   * It holds until the next call. A race's countdown replaces it, so give it again in each frame.
   * @param {DriveInput} input
   * @returns {string | null}
   */
  drive(input) {
    return this.call("drive", input);
  }

  /**
   * @param {{ direction: Vec3, run?: boolean, jump?: boolean }} input A direction of length 1 is full pace.
   * @returns {string | null}
   */
  walk(input) {
    return this.call("walk", input);
  }

  /** @param {boolean} on Whether the camera is at the player's eyes, and not behind. */
  setFirstPerson(on) {
    this.call("firstPerson", on);
  }

  /**
   * Turns the view, which drifts back once the vehicle moves.
   * @param {number} left
   * @param {number} up
   */
  turnView(left, up) {
    this.call("turn", [left, up]);
  }

  /** Takes one step, of `info.dt`. */
  step() {
    const cues = this.call("step");
    this.speakers?.play(cues);
  }

  /**
   * Takes as many steps as fit in the `seconds` that have passed, and gives what to draw, between the last two.
   * @param {number} seconds
   */
  advance(seconds) {
    if (!(seconds >= 0)) throw new RangeError(`cannot advance by ${seconds} seconds`);
    this.#owed += Math.min(seconds, LONGEST_ADVANCE);
    for (; this.#owed >= this.info.dt; this.#owed -= this.info.dt) this.step();
    return this.frame(this.#owed / this.info.dt);
  }

  /**
   * @param {number} [alpha] From 0 for the step before last to 1 for the last.
   * @returns {Frame}
   */
  frame(alpha = 1) {
    return this.call("frame", { alpha });
  }

  /** @returns {Status} */
  status() {
    return this.call("status");
  }

  /**
   * The player's best times with their ghosts, as JSON to keep. It has changed when the status's `bestTime` has.
   * @returns {string}
   */
  bestTimes() {
    return this.call("bestTimes");
  }

  /** Fades its sounds out, as for a pause. The next step starts them again. */
  hush() {
    const cues = this.call("hush");
    this.speakers?.play(cues);
  }

  /**
   * Of the exact state. The same inputs give the same hash as in Paddock's own player.
   * @returns {string}
   */
  stateHash() {
    return this.call("stateHash");
  }
}
