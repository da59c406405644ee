// node three_ccd.mjs PROBLEM.json: CPU nanoseconds for three.js to sample a rider's pose and solve four limbs.
//
// Each limb gets the fewest iterations that bring it within 1 mm on every frame. The skeleton has no fingers, and
// the solver no joint limits, poles, wrists or lean, all of which is in its favour.
import { readFileSync } from "node:fs";
import { Bone, Quaternion, Skeleton, SkinnedMesh, Vector3 } from "three";
import { CCDIKSolver } from "three/addons/animation/CCDIKSolver.js";

/**
 * @type {{
 *   bones: { parent: number | null, position: number[], rotation: number[] }[],
 *   limbs: [number, number, number][],
 *   frames: number[][][],
 * }}
 */
const problem = JSON.parse(readFileSync(process.argv[2], "utf8"));
const TOLERANCE = 0.001;
const MOST_ITERATIONS = 500;

const mesh = new SkinnedMesh();
const bones = problem.bones.map(() => new Bone());
problem.bones.forEach(({ parent, position }, index) => {
  bones[index].position.fromArray(position);
  (parent === null ? mesh : bones[parent]).add(bones[index]);
});
const pose = problem.bones.map(({ rotation }) => new Quaternion().fromArray(rotation).normalize());
const targets = problem.limbs.map(() => new Bone());
mesh.add(...targets);
mesh.bind(new Skeleton([...bones, ...targets]));
const chains = problem.limbs.map(([upper, lower, effector], index) => ({
  target: bones.length + index,
  effector,
  links: [{ index: lower }, { index: upper }],
  iteration: 1,
}));
const solver = new CCDIKSolver(mesh, chains);

/** @param {number[][]} frame */
function solve(frame) {
  for (let index = 0; index < bones.length; index++) bones[index].quaternion.copy(pose[index]);
  for (let index = 0; index < targets.length; index++) targets[index].position.fromArray(frame[index]);
  mesh.updateMatrixWorld(true);
  solver.update();
}

chains.forEach((chain, index) => {
  /** @param {number[][]} frame */
  const reaches = (frame) => {
    solve(frame);
    return bones[chain.effector].getWorldPosition(new Vector3()).distanceTo(targets[index].position) <= TOLERANCE;
  };
  while (!problem.frames.every(reaches)) {
    if (++chain.iteration > MOST_ITERATIONS) throw new Error(`limb ${index} never comes within 1 mm`);
  }
});

const ROUNDS = 10;
/** @returns {number} */
function time() {
  const start = process.cpuUsage();
  for (let round = 0; round < ROUNDS; round++) problem.frames.forEach(solve);
  const { user, system } = process.cpuUsage(start);
  return ((user + system) * 1e3) / (ROUNDS * problem.frames.length);
}
// The best of several, so that the compiler has warmed up.
const nanoseconds = Math.min(...Array.from({ length: 8 }, time));
console.log(JSON.stringify({ nanoseconds, iterations: chains.map(({ iteration }) => iteration) }));
