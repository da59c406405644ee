// Builds a three.js scene from a level in Paddock's `web` profile: its scenery, sky, sun and parked vehicles.
import * as THREE from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import { fetchFile } from "./ladder.js";

/**
 * @typedef {{ asset: string, position: number[], heading: number, rotation?: number[], colours?: Record<string, number[]> }} Placement
 * @typedef {{ direction: number[], colour: number[], intensity: number }} Sun
 * @typedef {{ zenith: number[], horizon: number[], ground: number[], visibility: number, sun: Sun }} Sky
 * @typedef {{ sky: Sky, player: { position: number[], heading: number }, vehicles?: Record<string, Placement> }} Level
 */

/** Metres each way from the first vehicle within which the sun casts shadows. */
const SHADOW_REACH = 45;

/** Paddock's colours are linear, as three.js's are. @param {number[]} rgb */
const colour = (rgb) => new THREE.Color().fromArray(rgb);

/** A panorama from the ground's colour to the zenith's, for the background and the light from all round. @param {Sky} sky */
function panorama(sky) {
  const [width, height] = [128, 64];
  const texels = new Uint16Array(width * height * 4);
  for (let row = 0; row < height; row++) {
    const up = -Math.cos((Math.PI * (row + 0.5)) / height);
    const { r, g, b } = colour(sky.horizon).lerp(colour(up > 0 ? sky.zenith : sky.ground), Math.sqrt(Math.abs(up)));
    const texel = [r, g, b, 1].map(THREE.DataUtils.toHalfFloat);
    for (let column = 0; column < width; column++) texels.set(texel, (row * width + column) * 4);
  }
  const texture = new THREE.DataTexture(texels, width, height, THREE.RGBAFormat, THREE.HalfFloatType);
  texture.mapping = THREE.EquirectangularReflectionMapping;
  texture.magFilter = texture.minFilter = THREE.LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

/**
 * @param {Sun} sun
 * @param {THREE.Vector3} focus
 */
function sunlight(sun, focus) {
  // Paddock gives the brightness of a white surface, which in three.js is a light's intensity over pi.
  const light = new THREE.DirectionalLight(colour(sun.colour), sun.intensity * Math.PI);
  light.target.position.copy(focus);
  light.position.fromArray(sun.direction).multiplyScalar(2 * SHADOW_REACH).add(focus);
  light.castShadow = true;
  light.shadow.mapSize.setScalar(2048);
  light.shadow.normalBias = 0.06;
  const { camera } = light.shadow;
  camera.right = camera.top = SHADOW_REACH;
  camera.left = camera.bottom = -SHADOW_REACH;
  return [light, light.target];
}

/**
 * @param {THREE.Object3D} model
 * @param {Placement} placement
 */
function place(model, { position, heading, rotation, colours = {} }) {
  const copy = model.clone();
  copy.position.fromArray(position);
  if (rotation) copy.quaternion.fromArray(rotation);
  else copy.rotation.y = heading;
  copy.traverse((part) => {
    if (!(part instanceof THREE.Mesh && Object.hasOwn(colours, part.material.name))) return;
    part.material = part.material.clone();
    part.material.color.fromArray(colours[part.material.name]);
  });
  return copy;
}

/**
 * Gives the scene, and the place of its first vehicle, or else of its player.
 * @param {string} folder The URL of `out/map`.
 * @param {string} name
 */
export async function loadLevel(folder, name) {
  /** @param {string} asset @param {string} extension */
  const url = (asset, extension) => `${folder}/${encodeURIComponent(asset)}.${extension}`;
  /** @type {Level} */
  const { sky, player, vehicles = {} } = await (await fetchFile(url(name, "json"))).json();
  const placements = Object.values(vehicles);
  const assets = [...new Set([name, ...placements.map(({ asset }) => asset)])];
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
  const models = await Promise.all(assets.map(async (asset) => (await loader.loadAsync(url(asset, "glb"))).scene));

  const scene = new THREE.Scene();
  scene.add(models[0], ...placements.map((placement) => place(models[assets.indexOf(placement.asset)], placement)));
  scene.traverse((part) => {
    if (!(part instanceof THREE.Mesh)) return;
    part.castShadow = !part.material.transparent;
    part.receiveShadow = true;
  });
  const { position, heading } = placements[0] ?? player;
  const focus = new THREE.Vector3().fromArray(position);
  scene.background = scene.environment = panorama(sky);
  scene.backgroundIntensity = 1.7;
  scene.fog = new THREE.FogExp2(colour(sky.horizon), 1 / sky.visibility);
  scene.add(...sunlight(sky.sun, focus));
  return { scene, focus, heading };
}
