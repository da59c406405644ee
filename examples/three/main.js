// The page: a level to look round, and an engine to rev. `?level=NAME` chooses another level than `demo`.
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

import { Engine } from "./ladder.js";
import { loadLevel } from "./level.js";

/** Seconds in which the revs get most of the way up to the redline, and back down to idle. */
const [RISE, FALL] = [0.7, 0.9];
/** Milliseconds between updates of the engine. It has its own timer, so a slow frame does not hold up the sound. */
const TICK = 15;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 */
const element = (tag) => document.getElementsByTagName(tag)[0];

/** @param {Awaited<ReturnType<typeof loadLevel>>} level */
function show({ scene, focus, heading }) {
  const canvas = element("canvas");
  // Road paint lies millimetres above the road, and is seen from a kilometre off.
  const renderer = new THREE.WebGLRenderer({ canvas, antialias: true, logarithmicDepthBuffer: true });
  renderer.toneMapping = THREE.NeutralToneMapping;
  renderer.toneMappingExposure = 0.55;
  renderer.shadowMap.enabled = true;

  const camera = new THREE.PerspectiveCamera(45, 1, 0.2, 6000);
  camera.position.set(4.5, 2, 6).applyAxisAngle(THREE.Object3D.DEFAULT_UP, heading).add(focus);
  const controls = new OrbitControls(camera, canvas);
  controls.target.copy(focus).y += 0.8;
  controls.maxPolarAngle = Math.PI / 2;
  controls.update();

  const draw = () => renderer.render(scene, camera);
  const fit = () => {
    renderer.setSize(innerWidth * devicePixelRatio, innerHeight * devicePixelRatio, false);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
    draw();
  };
  controls.addEventListener("change", draw);
  addEventListener("resize", fit);
  fit();
}

/**
 * @param {AudioContext} context
 * @param {Engine} engine
 */
function connectPedal(context, engine) {
  const [pedal, meter, readout] = [element("button"), element("meter"), element("output")];
  let [throttle, rpm, last, started] = [0, engine.idle, 0, false];
  const press = () => {
    [throttle, started] = [1, true];
    // A browser plays nothing until the user has pressed something.
    context.resume();
  };
  const lift = () => (throttle = 0);
  pedal.addEventListener("pointerdown", press);
  addEventListener("keydown", (event) => event.code === "Space" && press());
  for (const event of ["pointerup", "pointercancel", "keyup", "blur"]) addEventListener(event, lift);

  setInterval(() => {
    const [now, target] = [context.currentTime, throttle ? engine.redline : engine.idle];
    rpm = THREE.MathUtils.damp(rpm, target, 1 / (throttle ? RISE : FALL), now - last);
    last = now;
    if (!started) return;
    engine.set(rpm, throttle, now + TICK / 1000);
    meter.value = rpm / engine.redline;
    readout.value = `${Math.round(rpm / 10) * 10} RPM`;
  }, TICK);
  pedal.disabled = false;
}

try {
  const context = new AudioContext();
  const name = new URLSearchParams(location.search).get("level") ?? "demo";
  const [level, engine] = await Promise.all([loadLevel("assets/map", name), Engine.load(context, "assets/ladder")]);
  show(level);
  connectPedal(context, engine);
  element("span").textContent = "Drag to look round, and scroll to zoom. Space revs too.";
} catch (error) {
  element("span").textContent = `${error}. Have the assets been built?`;
  throw error;
}
