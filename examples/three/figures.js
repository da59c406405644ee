// Vehicles and riders: copies of a GLB's scene, posed from each frame.

/** @import { Frame, Transform, VehicleLook, WorldVehicle } from "paddock-web" */
import * as THREE from "three";

/** Metres from a vehicle's origin within which a first-person camera is taken to be inside it. */
const CABIN_REACH = 2;

/**
 * @param {THREE.Object3D} object
 * @param {Transform} transform
 */
export function place(object, { translation, rotation }) {
  object.position.fromArray(translation);
  object.quaternion.fromArray(rotation);
}

export class VehicleFigure {
  /** @type {Map<string, THREE.MeshStandardMaterial[]>} */
  #materials = new Map();
  /** @type {THREE.Material[]} */
  #panes = [];
  #groups;

  /**
   * @param {THREE.Object3D} model
   * @param {WorldVehicle} vehicle
   */
  constructor(model, { groups, colours, numberShift }) {
    this.object = model.clone();
    /** @type {Map<string, THREE.Object3D>} */
    const nodes = new Map();
    this.object.traverse((part) => {
      if (part.userData.group) nodes.set(part.userData.group, part);
      if (!(part instanceof THREE.Mesh)) return;
      // Its paint and its lamps are its own.
      const material = (part.material = part.material.clone());
      Object.assign(material.userData, { emissiveIntensity: material.emissiveIntensity, opacity: material.opacity });
      if (material.transparent) this.#panes.push(material);
      if (Object.hasOwn(colours, material.name)) material.color.fromArray(colours[material.name]);
      if (material.name === "race_number" && material.map) {
        material.map = material.map.clone();
        material.map.offset.add(new THREE.Vector2(...numberShift).multiply(material.map.repeat));
      }
      this.#materials.set(material.name, [...(this.#materials.get(material.name) ?? []), material]);
    });
    this.#groups = groups.map((name) => nodes.get(name)).map((node) => node && { node, rest: node.position.clone() });
  }

  /**
   * @param {VehicleLook} look
   * @param {Frame["camera"]} camera
   */
  show(look, { position, firstPerson }) {
    place(this.object, look);
    // From inside, the eye has got used to the glass's tint.
    const isInside = firstPerson && this.object.position.distanceTo(new THREE.Vector3(...position)) < CABIN_REACH;
    for (const pane of this.#panes) pane.opacity = pane.userData.opacity ** (isInside ? 3 : 1);
    this.#groups.forEach((group, index) => {
      group?.node.position.fromArray(look.groups, 7 * index).add(group.rest);
      group?.node.quaternion.fromArray(look.groups, 7 * index + 3);
    });
    for (const [name, glow] of Object.entries(look.glow)) {
      for (const material of this.#materials.get(name) ?? []) material.emissiveIntensity = glow * material.userData.emissiveIntensity;
    }
  }
}

/** The player's best run: a vehicle in one pale colour, which is seen through. */
export class GhostFigure {
  object = new THREE.Group();
  #material = new THREE.MeshStandardMaterial({ color: 0xc4e6ff, transparent: true, depthWrite: false });
  /** @type {THREE.Object3D | null} */
  #model = null;

  /**
   * @param {Frame["ghost"]} ghost
   * @param {VehicleFigure[]} vehicles
   */
  show(ghost, vehicles) {
    this.object.visible = ghost !== null;
    if (!ghost) return;
    if (this.#model !== vehicles[ghost.vehicle].object) {
      this.#model = vehicles[ghost.vehicle].object;
      const parts = this.#model.children.map((part) => part.clone());
      this.object.clear().add(...parts);
      this.object.traverse((part) => part instanceof THREE.Mesh && Object.assign(part, { material: this.#material, castShadow: false }));
    }
    place(this.object, ghost);
    this.#material.opacity = ghost.opacity;
  }
}

export class RiderFigure {
  /** @type {THREE.Bone[]} */
  #bones = [];

  /** @param {THREE.Object3D} model */
  constructor(model) {
    this.object = new THREE.Group();
    /** @type {THREE.SkinnedMesh[]} */
    const meshes = [];
    model.clone().traverse((part) => part instanceof THREE.SkinnedMesh && meshes.push(part));
    // Paddock gives finished skinning matrices, so these bones have no parents and no bind pose.
    this.#bones = (meshes[0]?.skeleton.bones ?? []).map(() => new THREE.Bone());
    const skeleton = new THREE.Skeleton(this.#bones, this.#bones.map(() => new THREE.Matrix4()));
    for (const mesh of meshes) {
      mesh.bindMode = THREE.DetachedBindMode;
      mesh.bind(skeleton, new THREE.Matrix4());
      mesh.boundingSphere = new THREE.Sphere(new THREE.Vector3(0, 1, 0), 5);
      this.object.add(mesh);
    }
  }

  /** @param {Frame["riders"][number]} rider */
  show(rider) {
    this.object.visible = rider !== null;
    if (!rider) return;
    place(this.object, rider);
    this.#bones.forEach((bone, index) => bone.matrixWorld.fromArray(rider.joints, 16 * index));
  }
}
