// node use.mjs ASSETS: in a folder where the package is installed, does what job.json there asks, and prints JSON.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";

import { Assets, Effect, Paddock, Race, Rider, Vehicle, Voice, World } from "paddock-web";

/** @import { BodyState, DriveInput, Ground } from "paddock-web" */

const [folder, job] = [process.argv[2], JSON.parse(readFileSync("job.json", "utf8"))];
const assets = new Assets(await Paddock.load());
await assets.fetchLevel(folder, "demo");

/** @param {{ vehicles: string[], script: [number, DriveInput][] }} drive */
function drive({ vehicles, script }) {
  let fastest = 0;
  const hashes = vehicles.map((vehicle) => {
    const world = new World(assets, "demo");
    assert.equal(world.seat(vehicle) ?? world.request("race"), null);
    const stages = script.map(([steps, input]) => {
      for (let step = 0; step < steps; step++) {
        world.drive(input);
        world.step();
      }
      fastest = Math.max(fastest, world.status().telemetry?.speed ?? 0);
      return world.stateHash();
    });
    world.free();
    assert.throws(() => world.step(), /freed/);
    return stages;
  });
  return { hashes, fastest };
}

/** @param {{ sounds: string[], changes: Record<string, number>[], frames: number }} render */
async function render({ sounds, changes, frames }) {
  await assets.fetch(folder, sounds.map((name) => `audio/${name}.json`));
  for (const name of sounds) {
    const [voice, samples] = [new Voice(assets, name, 48_000), new Float32Array(changes.length * frames)];
    changes.forEach((inputs, index) => {
      voice.set(inputs);
      voice.render(samples.subarray(index * frames, (index + 1) * frames));
    });
    writeFileSync(`${name}.raw`, samples);
  }
  return {};
}

/** A body that turns only in pitch is enough for a straight line. */
function host() {
  const [car, dt, material] = [new Vehicle(assets, "car"), 1 / 60, assets.materials("demo").tarmac];
  /** @type {BodyState} */
  const body = { translation: [0, 0, 0], rotation: [0, 0, 0, 1], velocity: [0, 0, 0], angularVelocity: [0, 0, 0] };
  /** @returns {Ground} */
  const ground = () => ({ hits: car.probe(body).rays.map(({ origin: [x, , z] }) => ({ point: [x, 0, z], normal: [0, 1, 0], material })) });
  let pitch = 0;
  /** @param {DriveInput} input */
  const step = (input) => {
    const { force, torque } = car.step(body, input, dt);
    const [, up, along] = car.info.centreOfMass;
    const arm = () => [0, up * Math.cos(pitch) - along * Math.sin(pitch), up * Math.sin(pitch) + along * Math.cos(pitch)];
    const before = arm();
    body.velocity = body.velocity.map((speed, axis) => speed + (force[axis] / car.info.mass - (axis === 1 ? 9.81 : 0)) * dt);
    body.angularVelocity[0] += (torque[0] / car.info.inertia[0]) * dt;
    pitch += body.angularVelocity[0] * dt;
    body.rotation = [Math.sin(pitch / 2), 0, 0, Math.cos(pitch / 2)];
    body.translation = body.translation.map((place, axis) => place + before[axis] + body.velocity[axis] * dt - arm()[axis]);
    return car.update(body, ground(), dt);
  };
  car.reset(body, { triangles: [{ corners: [[-9, 0, -9], [0, 0, 9], [9, 0, -9]], material }] });

  const [smoke, rider] = [new Effect(assets, "tyre_smoke", "demo"), new Rider(assets, "mannequin", car, "driver")];
  let [steps, shifts, puffs] = [0, 0, 0];
  for (; car.telemetry().speed < 100 / 3.6 && steps < 999; steps++) {
    shifts += step({ throttle: 1 }).filter((event) => event.type === "shift").length;
    smoke.step([car], dt);
    puffs = Math.max(puffs, smoke.quads(body).length / 36);
  }
  assert.ok(shifts >= 2 && puffs > 5, `${shifts} shifts and ${puffs} puffs`);
  assert.equal(car.sounds().inputs.rpm, car.telemetry().rpm);
  assert.deepEqual([car.sounds().held, car.sounds().inputs.tyre_roar], [[], 1]);
  car.setSurfaces(assets, "demo");
  const heard = car.sounds([0, 1, body.translation[2] - 20]);
  assert.deepEqual([heard.held.map((it) => it.sound), heard.inputs.tyre_roar], [["tyres_on_tarmac"], 0]);
  assert.ok(heard.inputs.behind > 0.95 && heard.inputs.inside === 0);

  const [saved, hands, turning] = [car.save(), rider.solve().joints, { steer: 1, brake: 1 }];
  const first = car.step(body, turning, dt);
  car.update(body, ground(), dt);
  assert.notDeepEqual(rider.solve().joints, hands);
  assert.ok(Object.values(car.look().glow).includes(6));
  car.restore(saved);
  assert.deepEqual(car.step(body, turning, dt), first);

  const race = new Race(assets, "circuit", 2);
  race.add(car, race.grid[0].translation, { pace: 0.8 });
  const [input] = race.step([{ ...body, ...race.grid[0], velocity: [0, 0, 0] }], [{}], dt);
  assert.ok((input.throttle ?? 0) > 0.1 && race.standing(0).covered < 0);

  assert.throws(() => new Vehicle(assets, "horse"), /not wheeled/);
  assert.throws(() => new Vehicle(assets, "cart"), /map\/cart.json/);
  assert.throws(() => car.step(body, { throttle: NaN }, dt), /`throttle` is NaN/);
  // @ts-expect-error The types know the keys too.
  assert.throws(() => car.step(body, { gas: 1 }, dt), /unknown field `gas`/);
  return { zeroTo100: steps * dt };
}

console.log(JSON.stringify(job.drive ? drive(job.drive) : job.render ? await render(job.render) : host()));
