// node pose_three.mjs FITTED.glb REPORT.json: plays what `paddock pose fit --json` made in three.js, and measures it.
import { readFileSync } from "node:fs";
import { AnimationMixer, Box3, LoopOnce, MathUtils, Texture, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** @typedef {import("three").Object3D} Object3D */

const [file, reportFile] = process.argv.slice(2);
/** @type {{ bones: Record<string, { node: number }>, animations: Record<string, number> }} */
const report = JSON.parse(readFileSync(reportFile, "utf8"));
const loader = new GLTFLoader();
// Node cannot decode images.
loader.register(() => ({ name: "no_images", loadTexture: async () => new Texture() }));
const { scene, animations, parser } = await loader.parseAsync(new Uint8Array(readFileSync(file)).buffer, "");
/** @type {Object3D[]} */
const nodes = await parser.getDependencies("node");

/** @param {Object3D} node */
const at = (node) => node.getWorldPosition(new Vector3());
/** @param {string} name */
const bone = (name) => at(nodes[report.bones[name].node]);
const joints = nodes.filter((node) => node.type === "Bone" && node !== nodes[report.bones.hips.node]);
const lengths = () => joints.map((joint) => at(joint).distanceTo(at(joint.parent ?? joint)));
const grips = ["grip.l", "grip.r"].flatMap((name) => nodes.filter((node) => node.userData.name === name));
/** @param {Object3D} grip */
const miss = (grip) => nodes[grip.userData.hand].localToWorld(new Vector3(...grip.userData.palm)).distanceTo(at(grip));

/**
 * How far a limb's middle joint lies above the line between its ends.
 * @param {string[]} limb
 */
function bulge(limb) {
  const [root, middle, end] = limb.map(bone);
  return middle.sub(root).projectOnPlane(end.sub(root).normalize()).y;
}

const mixer = new AnimationMixer(scene);
/**
 * @param {import("three").AnimationClip} clip
 * @param {number} share
 */
function show(clip, share) {
  mixer.stopAllAction();
  const action = mixer.clipAction(clip).setLoop(LoopOnce, 1).play();
  action.clampWhenFinished = true;
  mixer.setTime(clip.duration * share);
  scene.updateMatrixWorld(true);
}

const rest = lengths();
const [pose, sweep] = Object.values(report.animations).map((index) => animations[index]);
show(pose, 0.5);
const sides = ["l", "r"];
const result = {
  centred: Math.max(...grips.map(miss)),
  knees: sides.map((side) => bulge([`upper_leg.${side}`, `lower_leg.${side}`, `foot.${side}`])),
  elbows: sides.map((side) => bulge([`upper_arm.${side}`, `lower_arm.${side}`, `hand.${side}`])),
  hips: bone("upper_leg.l").lerp(bone("upper_leg.r"), 0.5).toArray(),
  top: new Box3().setFromObject(scene, true).max.y,
  steering: 0,
  stretch: 0,
  wheel: 0,
  rate: 0,
};
// Out of step with the keys, so that what lies between them is measured too.
const STEPS = 257;
/** @type {import("three").Quaternion[]} */
let before = [];
for (let step = 0; step <= STEPS; step++) {
  show(sweep, step / STEPS);
  result.steering = Math.max(result.steering, ...grips.map(miss));
  result.stretch = Math.max(result.stretch, ...lengths().map((length, index) => Math.abs(length - rest[index])));
  const now = [grips[0], ...joints].map((node) => node.quaternion.clone().normalize());
  const [wheel = 0, ...turns] = before.map((rotation, index) => rotation.angleTo(now[index]));
  result.wheel += MathUtils.radToDeg(wheel);
  result.rate = Math.max(result.rate, ...turns.map((turn) => turn / wheel));
  before = now;
}
console.log(JSON.stringify(result));
