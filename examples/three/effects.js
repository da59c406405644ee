// Smoke, dust, sparks and skid marks. Paddock steps them, and gives quads that face the camera.

/** @import { Assets, EffectInfo, Quads, Sky } from "paddock-web" */
import * as THREE from "three";

import { colour } from "./sky.js";

/** Numbers in a vertex. */
const STRIDE = 9;
/** The share of its size by which a puff is drawn nearer the eye, so that the road does not cut it off in a line. */
const FLOAT = 0.45;

/**
 * It leaves each quad where it is on the screen.
 * @param {Quads} quads
 * @param {number[]} eye
 */
function bringNearer(quads, eye) {
  for (let start = 0; start < quads.length; start += 4 * STRIDE) {
    const [x, y, z] = [quads[start], quads[start + 1], quads[start + 2]];
    const size = Math.hypot(quads[start + STRIDE] - x, quads[start + STRIDE + 1] - y, quads[start + STRIDE + 2] - z);
    const share = Math.min((FLOAT * size) / Math.hypot(x - eye[0], y - eye[1], z - eye[2]), 0.5);
    for (let vertex = start; vertex < start + 4 * STRIDE; vertex += STRIDE) {
      for (let axis = 0; axis < 3; axis++) quads[vertex + axis] += (eye[axis] - quads[vertex + axis]) * share;
    }
  }
}

export class EffectMesh {
  #vertices;
  #isSmoke;

  /**
   * @param {Assets} assets
   * @param {EffectInfo} effect
   * @param {Sky} sky
   */
  static async load(assets, effect, sky) {
    const image = await createImageBitmap(new Blob([assets.get(`fx/${effect.name}.png`)]), { premultiplyAlpha: "none" });
    const map = new THREE.Texture(image);
    Object.assign(map, { colorSpace: THREE.SRGBColorSpace, wrapT: THREE.RepeatWrapping, flipY: false, needsUpdate: true });
    // A puff faces no one way, so it takes about half the sun, and the sky's light from all round.
    const light = colour(sky.sun.colour).multiplyScalar(sky.sun.intensity / 2).add(colour(sky.horizon));
    const material = new THREE.MeshBasicMaterial({
      map,
      color: effect.lit ? light : 0xffffff,
      vertexColors: true,
      transparent: true,
      depthWrite: false,
      side: THREE.DoubleSide,
      forceSinglePass: true,
      blending: effect.additive ? THREE.AdditiveBlending : THREE.NormalBlending,
      fog: !effect.additive,
    });
    return new EffectMesh(effect, material);
  }

  /**
   * @param {EffectInfo} effect
   * @param {THREE.Material} material
   */
  constructor({ capacity, ribbon, additive }, material) {
    this.#isSmoke = !ribbon && !additive;
    this.#vertices = new THREE.InterleavedBuffer(new Float32Array(capacity * 4 * STRIDE), STRIDE);
    this.#vertices.setUsage(THREE.DynamicDrawUsage);
    const geometry = new THREE.BufferGeometry();
    geometry.setAttribute("position", new THREE.InterleavedBufferAttribute(this.#vertices, 3, 0));
    geometry.setAttribute("uv", new THREE.InterleavedBufferAttribute(this.#vertices, 2, 3));
    geometry.setAttribute("color", new THREE.InterleavedBufferAttribute(this.#vertices, 4, 5));
    geometry.setIndex(Array.from({ length: capacity }, (_, quad) => [0, 2, 1, 1, 2, 3].map((corner) => 4 * quad + corner)).flat());
    this.object = new THREE.Mesh(geometry, material);
    this.object.frustumCulled = false;
    this.object.renderOrder = ribbon ? -1 : 1;
  }

  /**
   * @param {Quads} quads
   * @param {number[]} eye
   */
  show(quads, eye) {
    this.object.visible = quads.length > 0;
    if (!this.object.visible) return;
    if (this.#isSmoke) bringNearer(quads, eye);
    this.object.geometry.setDrawRange(0, (6 * quads.length) / (4 * STRIDE));
    this.#vertices.set(quads, 0).addUpdateRange(0, quads.length);
    this.#vertices.needsUpdate = true;
  }
}
