// Draws a world's frames with three.js.

/** @import { Assets, Frame, WorldInfo } from "paddock-web" */
import * as THREE from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import { EffectMesh } from "./effects.js";
import { GhostFigure, RiderFigure, VehicleFigure, place } from "./figures.js";
import { addSky, colour } from "./sky.js";

/** Pixels drawn for each of the page's. A phone has three, and a small graphics chip. */
const SHARPEST = 1.5;
/** Metres ahead of the camera at which the shadows are centred. */
const SHADOWS_AHEAD = 30;
/** How many headlamps light the scene, and their half angle. Each costs every pixel. */
const [BEAMS, BEAM_ANGLE] = [2, 0.55];

/** @param {HTMLCanvasElement} canvas */
export function makeRenderer(canvas) {
  const context = canvas.getContext("webgl2", { antialias: true, alpha: false, powerPreference: "high-performance" });
  if (!context) throw new Error("This page needs WebGL 2, which this browser lacks or has turned off. Turn on its hardware acceleration, or try another.");
  // Road paint lies millimetres above the road, and is seen from a kilometre off.
  const renderer = new THREE.WebGLRenderer({ canvas, context, logarithmicDepthBuffer: true });
  renderer.toneMapping = THREE.NeutralToneMapping;
  renderer.shadowMap.enabled = true;
  return renderer;
}

export class View {
  scene = new THREE.Scene();
  camera = new THREE.PerspectiveCamera(50, 1, 0.08, 6000);
  #beams = Array.from({ length: BEAMS }, () => new THREE.SpotLight(0xffffff, 0, 0, BEAM_ANGLE, 0.6));
  #ghost = new GhostFigure();
  #parts;
  #moveShadows;

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {Assets} assets
   * @param {string} level
   * @param {WorldInfo} info
   */
  static async load(renderer, assets, level, info) {
    const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
    /** @param {string} path */
    const parse = async (path) => {
      const { scene } = await loader.parseAsync(assets.get(path).buffer, "").catch((cause) => {
        throw new Error(`${path} is damaged: ${cause.message}`, { cause });
      });
      scene.traverse((part) => {
        if (!(part instanceof THREE.Mesh)) return;
        [part.castShadow, part.receiveShadow] = [!part.material.transparent, true];
        // The road is seen at a glancing angle.
        if (part.material.map) part.material.map.anisotropy = 8;
      });
      return /** @type {const} */ ([path, scene]);
    };
    const models = Object.fromEntries(await Promise.all(assets.paths().filter((path) => path.endsWith(".glb")).map(parse)));
    return new View(renderer, info, {
      scenery: models[`map/${level}.glb`],
      vehicles: info.vehicles.map((vehicle) => new VehicleFigure(models[`map/${vehicle.asset}.glb`], vehicle)),
      riders: info.riders.map((rig) => new RiderFigure(models[`pose/${rig}.glb`])),
      lifts: info.lifts.map((prop) => models[`map/${prop}.glb`].clone()),
      effects: await Promise.all(info.effects.map((effect) => EffectMesh.load(assets, effect, info.sky))),
    });
  }

  /**
   * @param {THREE.WebGLRenderer} renderer
   * @param {WorldInfo} info
   * @param {{ scenery: THREE.Object3D, vehicles: VehicleFigure[], riders: RiderFigure[], lifts: THREE.Object3D[],
   *   effects: EffectMesh[] }} parts
   */
  constructor(renderer, info, parts) {
    this.renderer = renderer;
    renderer.toneMappingExposure = 1 / info.white;
    this.#parts = parts;
    this.#moveShadows = addSky(this.scene, info.sky);
    const { scenery, vehicles, riders, lifts, effects } = parts;
    scenery.updateMatrixWorld();
    scenery.traverse((part) => (part.matrixAutoUpdate = part.matrixWorldAutoUpdate = false));
    this.scene.add(scenery, ...lifts, ...[...vehicles, ...riders, ...effects].map((part) => part.object));
    this.scene.add(this.#ghost.object, ...this.#beams, ...this.#beams.map((beam) => beam.target));
  }

  /** @param {Frame} frame */
  draw(frame) {
    const { vehicles, riders, lifts, effects } = this.#parts;
    frame.vehicles.forEach((look, index) => vehicles[index].show(look, frame.camera));
    frame.riders.forEach((rider, index) => riders[index].show(rider));
    frame.lifts.forEach((transform, index) => place(lifts[index], transform));
    frame.effects.forEach((quads, index) => effects[index].show(quads, frame.camera.position));
    this.#ghost.show(frame.ghost, vehicles);
    const range = (/** @type {{ position: number[] }} */ lamp) => this.camera.position.distanceTo(new THREE.Vector3(...lamp.position));
    const lamps = frame.vehicles.flatMap((look) => look.lights.filter((light) => light.direction)).sort((a, b) => range(a) - range(b));
    this.#beams.forEach((beam, index) => {
      const lamp = lamps[index];
      beam.visible = Boolean(lamp);
      if (!lamp?.direction) return;
      Object.assign(beam, { color: colour(lamp.colour), intensity: lamp.intensity * Math.PI, distance: lamp.range });
      beam.target.position.fromArray(lamp.direction).add(beam.position.fromArray(lamp.position));
    });
    this.#aim(frame.camera);
    this.renderer.render(this.scene, this.camera);
  }

  /** @param {Frame["camera"]} wanted */
  #aim({ position, rotation, fovY }) {
    const [{ camera, renderer }, sharpness] = [this, Math.min(devicePixelRatio, SHARPEST)];
    const [width, height] = [innerWidth, innerHeight].map((side) => Math.max(1, Math.floor(side * sharpness)));
    if (renderer.domElement.width !== width || renderer.domElement.height !== height) renderer.setSize(width, height, false);
    camera.aspect = width / height;
    // An upright phone keeps the width of the view, and gains height.
    camera.fov = THREE.MathUtils.radToDeg(2 * Math.atan(Math.tan(fovY / 2) / Math.min(1, Math.sqrt(camera.aspect))));
    camera.updateProjectionMatrix();
    place(camera, { translation: position, rotation });
    // Paddock's camera looks along its +Z, and three.js's along its -Z.
    camera.rotateY(Math.PI);
    this.#moveShadows(camera.getWorldDirection(new THREE.Vector3()).multiplyScalar(SHADOWS_AHEAD).add(camera.position));
  }
}
