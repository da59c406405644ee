// A level's sky, sun and haze.

/** @import { Sky } from "paddock-web" */
import * as THREE from "three";

/** Metres each way from the middle of the view within which the sun casts shadows. */
const SHADOW_REACH = 45;
const SHADOW_TEXELS = 2048;

/** Paddock's colours are linear, as three.js's are. @param {number[]} rgb */
export const colour = (rgb) => new THREE.Color().fromArray(rgb);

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
 * Lights `scene`, and returns a function that moves the shadows to a point.
 * @param {THREE.Scene} scene
 * @param {Sky} sky
 */
export function addSky(scene, sky) {
  scene.background = scene.environment = panorama(sky);
  scene.backgroundIntensity = 1.7;
  scene.fog = new THREE.FogExp2(colour(sky.horizon), 1 / sky.visibility);

  // Paddock gives the brightness of a white surface, which in three.js is a light's intensity over pi.
  const sun = new THREE.DirectionalLight(colour(sky.sun.colour), sky.sun.intensity * Math.PI);
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(SHADOW_TEXELS);
  sun.shadow.normalBias = 0.06;
  const { camera } = sun.shadow;
  camera.right = camera.top = SHADOW_REACH;
  camera.left = camera.bottom = -SHADOW_REACH;
  scene.add(sun, sun.target);

  const way = new THREE.Vector3().fromArray(sky.sun.direction);
  const facing = new THREE.Quaternion().setFromRotationMatrix(new THREE.Matrix4().lookAt(way, new THREE.Vector3(), sun.up));
  const [back, texel] = [facing.clone().invert(), (2 * SHADOW_REACH) / SHADOW_TEXELS];
  /** @param {THREE.Vector3} focus */
  return (focus) => {
    // By whole texels of the shadow map, or the shadows' edges would crawl.
    sun.target.position.copy(focus).applyQuaternion(back).divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(facing);
    sun.position.copy(sun.target.position).addScaledVector(way, 2 * SHADOW_REACH);
  };
}
