// The core, for a page that has physics of its own.

/** @import { Assets } from "./assets.js" */
/** @import * as Types from "./types.js" */
import { Handle } from "./paddock.js";

/** @typedef {{ sound: string, position: Types.Vec3, inputs: Record<string, number> }} PlacedSound */

/** A car, a bike or a gyrocopter, on a rigid body of yours. Call `step` before each physics step, and `update` after it. */
export class Vehicle extends Handle {
  /**
   * @param {Assets} assets With `map/NAME.json`.
   * @param {string} name
   */
  constructor(assets, name) {
    super(assets.paddock, "vehicle");
    /**
     * Make the body from the first three, with no damping. `revs` are the idle and the redline.
     * @type {{ mass: number, centreOfMass: Types.Vec3, inertia: Types.Vec3, bounds: Types.Bounds, groups: string[],
     *   seats: string[], sound: string | null, revs: number[] }}
     */
    this.info = this.call("new", { assets: assets.id, name });
  }

  /**
   * Where to look for the ground: a ray for each wheel, or the box whose triangles are needed.
   * @param {Types.BodyState} body
   * @returns {{ rays: { origin: Types.Vec3, direction: Types.Vec3, length: number }[], bounds: Types.Bounds }}
   */
  probe(body) {
    return this.call("probe", { body });
  }

  /**
   * For a body that has just been made or moved.
   * @param {Types.BodyState} body
   * @param {Types.Ground} ground
   */
  reset(body, ground) {
    this.call("reset", { body, ground });
  }

  /**
   * @param {Types.BodyState} body
   * @param {Types.DriveInput | null} input With `null` there is no driver, and it stops and stays stopped.
   * @param {number} dt Up to 0.1.
   * @param {{ gravity?: Types.Vec3, power?: number, waterDepth?: number }} [conditions] `power` is the share of its drive
   *   that damage leaves it.
   * @returns {Types.Forces}
   */
  step(body, input, dt, conditions = {}) {
    return this.call("step", { ...conditions, body, input, dt });
  }

  /**
   * @param {Types.BodyState} body
   * @param {Types.Ground} ground
   * @param {number} dt
   * @param {Types.BodyContact | null} [contact]
   * @returns {Types.VehicleEvent[]}
   */
  update(body, ground, dt, contact = null) {
    return this.call("update", { body, ground, dt, contact });
  }

  /** @param {string} seat Its door opens through the next update. A door that is not held shuts by itself. */
  holdDoor(seat) {
    this.call("holdDoor", { seat });
  }

  /** @returns {Types.Telemetry} */
  telemetry() {
    return this.call("telemetry");
  }

  /**
   * Gives it the sounds of its ground's materials. Until then, its own sound has the tyres everywhere.
   * @param {Assets} assets
   * @param {string} name The palette, track or level that `Assets.materials` was given.
   */
  setSurfaces(assets, name) {
    this.call("setSurfaces", { assets: assets.id, name });
  }

  /**
   * After each update: what to set on the voice of its own sound, the sounds of the ground that are to be playing, and
   * those to play once.
   * @param {Types.Vec3} [listener] Where it is heard from. With none, it sounds as it does from the side.
   * @returns {{ inputs: Record<string, number>, held: PlacedSound[], oneShots: PlacedSound[] }}
   */
  sounds(listener) {
    return this.call("sounds", { listener });
  }

  /** @returns {Types.VehicleLook} */
  look(headlights = false) {
    return this.call("look", { headlights });
  }

  /**
   * All its state, for rollback. The numbers mean something only to this version, and to this vehicle's JSON.
   * @returns {Float32Array}
   */
  save() {
    return this.call("save");
  }

  /** @param {Float32Array} saved */
  restore(saved) {
    this.call("restore", {}, new Uint8Array(saved.buffer, saved.byteOffset, saved.byteLength));
  }
}

/** Lap timing and AI drivers, for vehicles on bodies of yours. */
export class Race extends Handle {
  /**
   * @param {Assets} assets With the track's JSON, and its GLB or the JSON and GLB of a level that has it.
   * @param {string} track
   * @param {number} [laps] With 0 it is practice.
   */
  constructor(assets, track, laps = 0) {
    super(assets.paddock, "race");
    /**
     * Where cars stand at the start, pole first.
     * @type {Types.Transform[]}
     */
    this.grid = this.call("new", { assets: assets.id, track, laps });
  }

  /**
   * @param {Vehicle} vehicle
   * @param {Types.Vec3} position Behind the line.
   * @param {{ line?: "racing" | "centre", pace?: number } | null} [driver] An AI, whose `pace` is the share of the car's
   *   grip that it uses. With `null`, a player drives.
   * @returns {number} The car's number, from 0.
   */
  add(vehicle, position, driver = null) {
    return this.call("add", { vehicle: vehicle.id, position, driver });
  }

  /**
   * Call it before each physics step from the start on, with a body and an input for each car.
   * @param {Types.BodyState[]} bodies
   * @param {Types.DriveInput[]} inputs
   * @param {number} dt
   * @returns {Types.DriveInput[]} The inputs, with those of the AI replaced.
   */
  step(bodies, inputs, dt) {
    return this.call("step", { bodies, inputs, dt });
  }

  /**
   * @param {number} car
   * @returns {Types.Laps & { position: number, needsReset: boolean }}
   */
  standing(car) {
    return this.call("standing", { car });
  }

  /**
   * @param {number} car
   * @returns {Types.Transform} Where to put its body, at rest, before resetting its vehicle.
   */
  reset(car) {
    return this.call("reset", { car });
  }
}

/** The smoke, dust, sparks or skid marks of some vehicles. */
export class Effect extends Handle {
  /**
   * @param {Assets} assets With `fx/NAME.json`.
   * @param {string} name
   * @param {string} surfaces The palette, track or level whose `materials` the ground has.
   */
  constructor(assets, name, surfaces, seed = 0) {
    super(assets.paddock, "effect");
    /** @type {Types.EffectInfo} */
    this.info = this.call("new", { assets: assets.id, name, surfaces, seed });
  }

  /**
   * @param {Vehicle[]} vehicles After their updates.
   * @param {number} dt
   */
  step(vehicles, dt) {
    this.call("step", { vehicles: vehicles.map((vehicle) => vehicle.id), dt });
  }

  /**
   * @param {Types.Transform} camera It looks along its own Z.
   * @returns {Types.Quads}
   */
  quads(camera) {
    return this.call("quads", { camera });
  }
}

/** A character in a seat, whose hands follow the steering wheel. A seat that adjusts moves to suit them. */
export class Rider extends Handle {
  /**
   * @param {Assets} assets With `pose/RIG.json`, and the JSON of the poses that it may choose from.
   * @param {string} rig
   * @param {Vehicle} vehicle
   * @param {string} seat
   */
  constructor(assets, rig, vehicle, seat) {
    super(assets.paddock, "rider");
    this.call("new", { assets: assets.id, rig, vehicle: vehicle.id, seat });
  }

  /**
   * In the vehicle's frame: a skinning matrix for each joint of `pose/RIG.glb`, and where a first-person camera goes.
   * @returns {{ joints: Float32Array, eyes: Types.Vec3 }}
   */
  solve(hideHead = false) {
    return this.call("solve", { hideHead });
  }
}
