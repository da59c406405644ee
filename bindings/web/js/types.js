// The plain data that the package takes and gives. All is in metres, kilograms, seconds and radians, in glTF's axes:
// +Y is up, and a vehicle faces its own +Z, with +X to its left. Colours are linear.

/** @typedef {number[]} Vec3 X, Y and Z. */
/** @typedef {number[]} Quat X, Y, Z and W. */
/** @typedef {{ translation: Vec3, rotation: Quat }} Transform */
/** @typedef {{ min: Vec3, max: Vec3 }} Bounds */

/**
 * @typedef {object} DriveInput What is left out is at rest.
 * @property {number} [steer] From -1 (right) to 1 (left).
 * @property {number} [throttle] From 0 to 1.
 * @property {number} [brake] From 0 to 1. At rest, an automatic reverses on it.
 * @property {boolean} [handbrake] A car's handbrake, a bike's hop, and a flyer's climb.
 * @property {boolean} [descend]
 * @property {boolean} [turbo]
 * @property {boolean} [horn]
 * @property {number} [shift] 1 for a gear up and -1 for a gear down, for one step.
 * @property {Aids} [aids]
 */

/**
 * @typedef {object} Aids Each assist that the vehicle has is on, unless it is `false` here.
 * @property {boolean} [steeringRate]
 * @property {boolean} [turnIn]
 * @property {boolean} [traction]
 * @property {boolean} [stability]
 * @property {boolean} [antiLock]
 * @property {boolean | null} [automatic] Left out, the gearbox is as the recipe says.
 */

/**
 * @typedef {object} Telemetry
 * @property {number} speed Forwards.
 * @property {number} steer After the rate limit.
 * @property {number} throttle In an automatic's reverse, the two pedals have changed places.
 * @property {number} brake
 * @property {boolean} handbrake
 * @property {number} rpm Zero with no driver.
 * @property {number} redlineRpm Zero with no engine.
 * @property {number} gear From 1 up; 0 is neutral and -1 is reverse.
 * @property {number} engineLoad The throttle that reaches the engine.
 * @property {number} slipAngle From the nose to the direction of travel, positive to the left.
 * @property {number} skid The greatest of the wheels'.
 * @property {number} tractionEffort How hard the assist is working, from 0 to 1.
 * @property {number} stabilityEffort
 * @property {boolean} airborne
 * @property {{ point: Vec3, normal: Vec3, velocity: Vec3 } | null} scrape Where the body is rubbing on something.
 * @property {Wheel[]} wheels
 * @property {number[]} motors Each one's share of its full speed.
 */

/**
 * @typedef {object} Wheel
 * @property {{ point: Vec3, normal: Vec3, velocity: Vec3, surface: number } | null} contact
 * @property {number} skid From 0 for a tyre that grips to 1 for one that smokes.
 * @property {number} slipSpeed
 * @property {number} load In newtons.
 * @property {number} rise Of the hub above its resting place.
 * @property {number} steer
 * @property {number} spin
 */

/**
 * @typedef {object} VehicleLook How to draw a vehicle now.
 * @property {Vec3} translation
 * @property {Quat} rotation
 * @property {Float32Array} groups Seven numbers for each group: what to add to its node's position at rest, and the
 *   node's rotation. The node has the group's name in `extras.group`.
 * @property {Record<string, number>} glow By material, what multiplies its emissive colour.
 * @property {Light[]} lights Those that are on.
 */

/**
 * @typedef {object} Light
 * @property {Vec3} position
 * @property {Vec3 | null} [direction] Of a headlamp's beam.
 * @property {Vec3} colour
 * @property {number} intensity The brightness of a white surface 1 m away.
 * @property {number} range
 */

/**
 * @typedef {object} EffectInfo Its texture is `fx/NAME.png`, which must repeat from top to bottom.
 * @property {string} name
 * @property {number} capacity The most quads that it ever has.
 * @property {boolean} additive
 * @property {boolean} lit
 * @property {boolean} ribbon Whether it lies on the ground, and so is drawn before the others.
 */

/**
 * @typedef {Float32Array} Quads Four vertices for each quad, and nine numbers for each vertex: its position, its UV from
 *   the top left, and its RGBA. Draw the triangles (0, 2, 1) and (1, 2, 3), from both sides.
 */

/**
 * @typedef {object} Laps
 * @property {number[]} lapTimes Of those completed.
 * @property {number} lapTime Of the lap in hand.
 * @property {number} covered Metres past the start line, over all laps.
 * @property {number[]} splits The lap's time at each split that it has passed.
 * @property {number} behind Seconds after the first car that it passed its latest checkpoint. Against the clock it may be negative.
 * @property {number | null} finishTime
 * @property {boolean} cut It took a short cut, and gains nothing until it goes back or is reset.
 * @property {boolean} wrongWay
 * @property {number} resets
 */

/**
 * @typedef {object} Sky
 * @property {Vec3} zenith
 * @property {Vec3} horizon
 * @property {Vec3} ground
 * @property {number} visibility Metres over which haze hides 63% of what lies behind it.
 * @property {{ direction: Vec3, colour: Vec3, intensity: number }} sun
 */

/**
 * @typedef {object} WorldInfo What does not change. A {@link Frame} has its lists in the same order.
 * @property {number} dt The length of a step.
 * @property {Sky} sky
 * @property {number} white How bright a white surface is under that sky, for a camera to expose for.
 * @property {Light[]} lights
 * @property {{ length: number, closed: boolean, points: Float32Array } | null} course The centreline's X, Y and Z.
 * @property {WorldVehicle[]} vehicles
 * @property {string[]} riders Each one's rig, whose mesh is `pose/RIG.glb`.
 * @property {string[]} lifts Each one's prop, whose mesh is `map/PROP.glb`.
 * @property {EffectInfo[]} effects
 */

/**
 * @typedef {object} WorldVehicle
 * @property {string} name Its key in the level.
 * @property {string} asset Its mesh is `map/ASSET.glb`.
 * @property {boolean} placed Whether it is one of the level's `vehicles`, and not a racer's.
 * @property {number} wheels
 * @property {string[]} groups
 * @property {Record<string, Vec3>} colours By material, those that this one wears in place of its own.
 * @property {[number, number]} numberShift Add it to the UVs of the material `race_number`, to show this one's number.
 */

/**
 * @typedef {object} Frame What there is to draw.
 * @property {{ position: Vec3, rotation: Quat, fovY: number, firstPerson: boolean }} camera It looks along its own +Z.
 * @property {VehicleLook[]} vehicles
 * @property {((Transform & { joints: Float32Array }) | null)[]} riders Each has a skinning matrix for each joint.
 * @property {Transform[]} lifts
 * @property {Quads[]} effects
 * @property {(Transform & { vehicle: number, opacity: number }) | null} ghost The player's best run, in that vehicle.
 */

/**
 * @typedef {object} Status What a HUD shows.
 * @property {number} time
 * @property {number | null} vehicle The index of the one that the player is in.
 * @property {Telemetry | null} telemetry That one's.
 * @property {RaceStatus | null} race
 */

/**
 * @typedef {object} RaceStatus
 * @property {number} laps With zero it is practice.
 * @property {number | null} countdown
 * @property {(Laps & { vehicle: number, ai: boolean })[]} standings The leader is first.
 * @property {number | null} bestTime The player's, on this course and in this vehicle.
 * @property {number | null} splitGap Seconds by which the player's latest split was slower than in that run.
 */

/**
 * @typedef {object} BodyState A rigid body of your own.
 * @property {Vec3} translation Of the vehicle's origin, which is on the ground midway between its axles.
 * @property {Quat} rotation
 * @property {Vec3} velocity Of the centre of mass.
 * @property {Vec3} angularVelocity
 * @property {boolean} [asleep]
 */

/** @typedef {{ grip?: number, drag?: number, surface?: number }} GroundMaterial Left out, it is dry tarmac. */

/**
 * @typedef {{ triangles: { corners: Vec3[], material?: GroundMaterial }[] }
 *   | { hits: ({ point: Vec3, normal: Vec3, material?: GroundMaterial } | null)[] }} Ground
 *   The triangles near the wheels, or what each wheel's ray hit.
 */

/**
 * @typedef {object} Forces What to do to the body for one step, in this order.
 * @property {boolean} wake
 * @property {Vec3 | null} velocity It replaces the body's own, at once.
 * @property {Vec3 | null} angularVelocity
 * @property {Vec3} force At the centre of mass, without gravity. Apply it and the torque through the whole step.
 * @property {Vec3} torque
 */

/**
 * @typedef {object} BodyContact The hardest of the contacts that the body's own colliders had in a step.
 * @property {Vec3} point
 * @property {Vec3} normal Towards this body.
 * @property {Vec3} velocity Of this body over the other.
 * @property {number} impulse Of all the contacts together.
 */

/** @typedef {{ type: "impact", position: Vec3, speed: number } | { type: "shift", gear: number }} VehicleEvent */

export {};
