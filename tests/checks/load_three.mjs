// node load_three.mjs FILE.glb...: loads each file with three.js, and prints a line of JSON that says, for each
// material, what would be drawn.
import { readFileSync } from "node:fs";
import { InstancedMesh, Matrix4, Mesh, MeshStandardMaterial, Texture, Triangle, Vector3 } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/**
 * `area` is in square metres, and `moment` is the sum of each triangle's area times its centre.
 * @typedef {{ colour: number[], textured: boolean, blended: boolean, triangles: number, area: number,
 *   moment: number[] }} Drawn
 */

/**
 * Node has no image decoder, so a texture counts as loaded once its bytes are found.
 * @param {import("three/addons/loaders/GLTFLoader.js").GLTFParser} parser
 */
function undecodedTextures(parser) {
  return {
    name: "undecoded textures",
    /** @param {number} index */
    async loadTexture(index) {
      await parser.getDependency("bufferView", parser.json.images[parser.json.textures[index].source].bufferView);
      return new Texture();
    },
  };
}

/** @param {Mesh} mesh */
function placements(mesh) {
  if (!(mesh instanceof InstancedMesh)) return [mesh.matrixWorld];
  return Array.from({ length: mesh.count }, (_, index) => {
    const matrix = new Matrix4();
    mesh.getMatrixAt(index, matrix);
    return matrix.premultiply(mesh.matrixWorld);
  });
}

/**
 * @param {Mesh} mesh
 * @param {Drawn} drawn
 */
function measure(mesh, drawn) {
  const positions = mesh.geometry.getAttribute("position");
  const indices = mesh.geometry.getIndex()?.array ?? [];
  const [triangle, centre] = [new Triangle(), new Vector3()];
  for (const matrix of placements(mesh)) {
    for (let at = 0; at < indices.length; at += 3) {
      triangle.setFromAttributeAndIndices(positions, indices[at], indices[at + 1], indices[at + 2]);
      for (const corner of [triangle.a, triangle.b, triangle.c]) corner.applyMatrix4(matrix);
      const area = triangle.getArea();
      triangle.getMidpoint(centre);
      drawn.triangles += 1;
      drawn.area += area;
      for (const axis of [0, 1, 2]) drawn.moment[axis] += area * centre.getComponent(axis);
    }
  }
}

for (const file of process.argv.slice(2)) {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).register(undecodedTextures);
  const { scene } = await loader.parseAsync(new Uint8Array(readFileSync(file)).buffer, "");
  scene.updateMatrixWorld();
  /** @type {Record<string, Drawn>} */
  const materials = {};
  scene.traverse((node) => {
    if (!(node instanceof Mesh && node.material instanceof MeshStandardMaterial)) return;
    const { name, color, map, transparent } = node.material;
    const look = { colour: color.toArray(), textured: map !== null, blended: transparent };
    measure(node, (materials[name] ??= { ...look, triangles: 0, area: 0, moment: [0, 0, 0] }));
  });
  console.log(JSON.stringify(materials));
}
