//! Makes glTF vehicles, arranged in the ways that downloaded ones are.

use std::f32::consts::TAU;

use glam::{Affine3A, Mat4, Vec3};
use serde_json::{Value, json};

pub(super) const RADIUS: f32 = 0.33;
pub(super) const WIDTH: f32 = 0.24;
/// The front left hub. The others are its mirror images.
pub(super) const HUB: Vec3 = Vec3::new(0.78, RADIUS, 1.35);
pub(super) const STEERING_WHEEL: Vec3 = Vec3::new(0.37, 0.82, 0.45);

#[derive(Clone, Default)]
pub(super) struct Shape {
    points: Vec<Vec3>,
    corners: Vec<u32>,
}

impl Shape {
    /// Turns a closed outline of `[x, radius]` about the X axis.
    pub(super) fn turned(outline: &[[f32; 2]], sides: u32) -> Self {
        let count = outline.len() as u32;
        let ring = |side: u32| {
            let (sin, cos) = libm::sincosf(TAU * side as f32 / sides as f32);
            outline.iter().map(move |&[x, radius]| Vec3::new(x, radius * cos, radius * sin))
        };
        let at = |side: u32, step: u32| side % sides * count + step % count;
        let quad = |(side, step)| [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)].map(|(a, b)| at(side + a, step + b));
        let cells = (0..sides).flat_map(|side| (0..count).map(move |step| (side, step)));
        Self { points: (0..sides).flat_map(ring).collect(), corners: cells.flat_map(quad).collect() }
    }

    pub(super) fn tube(half_width: f32, [inner, outer]: [f32; 2], sides: u32) -> Self {
        Self::turned(&[[-half_width, inner], [-half_width, outer], [half_width, outer], [half_width, inner]], sides)
    }

    pub(super) fn block(min: [f32; 3], max: [f32; 3]) -> Self {
        let corner = |index: usize| Vec3::from([0, 1, 2].map(|axis| [min, max][index >> axis & 1][axis]));
        let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let corners = faces.into_iter().flat_map(|[a, b, c, d]| [a, b, c, a, c, d]).collect();
        Self { points: (0..8).map(corner).collect(), corners }
    }

    pub(super) fn with(mut self, other: &Self, place: Affine3A) -> Self {
        let first = self.points.len() as u32;
        self.points.extend(other.points.iter().map(|point| place.transform_point3(*point)));
        self.corners.extend(other.corners.iter().map(|corner| first + corner));
        self
    }

    fn ring(&self, count: u8) -> Self {
        let turn = |at: u8| Affine3A::from_rotation_x(TAU * f32::from(at) / f32::from(count));
        (0..count).fold(Self::default(), |all, at| all.with(self, turn(at)))
    }
}

#[derive(Clone)]
pub(super) struct Part {
    pub node: String,
    pub material: String,
    pub shape: Shape,
    pub place: Affine3A,
}

#[derive(Clone, Default)]
pub(super) struct Model(pub Vec<Part>);

/// A tyre with a rounded tread, whose outline has `steps` corners.
pub(super) fn tyre(sides: u32, steps: u32) -> Shape {
    let corner = |step: u32| {
        let (sin, cos) = libm::sincosf(TAU * step as f32 / steps as f32);
        let squarish = |share: f32| share.abs().sqrt().copysign(share);
        [WIDTH / 2.0 * squarish(sin), RADIUS - 0.055 + 0.055 * squarish(cos)]
    };
    Shape::turned(&(0..steps).map(corner).collect::<Vec<_>>(), sides)
}

impl Model {
    pub(super) fn add(&mut self, node: &str, material: &str, shape: Shape, place: Affine3A) {
        self.0.push(Part { node: node.to_owned(), material: material.to_owned(), shape, place });
    }

    fn fix(&mut self, node: &str, material: &str, shape: Shape) {
        self.add(node, material, shape, Affine3A::IDENTITY);
    }

    /// The rim shares its material with the body's trim. No part has its origin at the hub.
    pub(super) fn wheel(&mut self, corner: &str, tyre: &Shape, place: Affine3A) {
        let (spoke, nut) = (
            Shape::block([0.07, 0.04, -0.02], [0.1, 0.21, 0.02]),
            Shape::block([0.1, 0.05, -0.01], [0.11, 0.07, 0.01]),
        );
        let rim = Shape::tube(0.11, [0.2, 0.225], 24)
            .with(&spoke.ring(5), Affine3A::IDENTITY)
            .with(&nut.ring(5), Affine3A::IDENTITY);
        let parts = [
            ("Tire", "Rubber", tyre.clone()),
            ("Rim", "Chrome", rim),
            ("Valve", "Brass", Shape::block([0.09, -0.19, -0.005], [0.11, -0.17, 0.005])),
            ("BrakeDisc", "Steel", Shape::tube(0.012, [0.05, 0.16], 24)),
            ("Caliper", "Yellow", Shape::block([-0.03, -0.07, -0.18], [0.04, 0.07, -0.11])),
        ];
        let aside = Affine3A::from_translation(Vec3::new(0.3, -0.2, 0.5));
        for (name, material, shape) in parts {
            self.add(
                &format!("{name}_{corner}"),
                material,
                Shape::default().with(&shape, aside),
                place * aside.inverse(),
            );
        }
    }

    /// A saloon facing +Z. Its front wheels are steered by `steer`, and all lean in by `camber`, in radians. Its right
    /// wheels are mirrored nodes.
    pub(super) fn car(tyre: &Shape, steer: f32, camber: f32) -> Self {
        let mut car = Self::default();
        car.fix("Shell", "Paint", Shape::block([-0.62, 0.2, -2.1], [0.62, 0.85, 2.1]));
        car.fix("Cabin", "Glass", Shape::block([-0.7, 0.85, -1.1], [0.7, 1.42, 0.6]));
        car.fix("Trim", "Chrome", Shape::block([-0.8, 0.3, 2.1], [0.8, 0.4, 2.2]));
        for (end, along) in [("F", 1.0), ("R", -1.0)] {
            for (side, across) in [("L", 1.0), ("R", -1.0)] {
                let place = Affine3A::from_translation(HUB * Vec3::new(across, 1.0, along))
                    * Affine3A::from_rotation_y(if along > 0.0 { steer } else { 0.0 })
                    * Affine3A::from_scale(Vec3::new(across, 1.0, 1.0))
                    * Affine3A::from_rotation_z(camber);
                car.wheel(&format!("{end}{side}"), tyre, place);
            }
        }
        let facing = |at: Vec3, rake: f32| {
            Affine3A::from_translation(at) * Affine3A::from_rotation_x(rake) * Affine3A::from_rotation_y(TAU / 4.0)
        };
        car.add("wheel", "Leather", Shape::tube(0.015, [0.155, 0.185], 24), facing(STEERING_WHEEL, 0.35));
        car.add("Wheel_5", "Rubber", Shape::tube(0.1, [0.2, RADIUS], 24), facing(Vec3::new(0.0, 0.8, -2.2), 0.0));
        for across in [0.45, -0.45] {
            car.add("Lamp", "Lens", Shape::tube(0.02, [0.01, 0.09], 16), facing(Vec3::new(across, 0.65, 2.1), 0.0));
        }
        car
    }

    /// A motorbike facing +Z, with its hubs 70 cm ahead of and behind the origin.
    pub(super) fn bike(tyre: &Shape) -> Self {
        let mut bike = Self::default();
        bike.fix("Frame", "Paint", Shape::block([-0.16, 0.25, -0.33], [0.16, 0.7, 0.33]));
        bike.fix("Saddle", "Leather", Shape::block([-0.15, 0.7, -0.9], [0.15, 0.8, 0.3]));
        bike.fix("Handlebar", "Steel", Shape::block([-0.38, 1.04, 0.33], [0.38, 1.08, 0.37]));
        for side in [1.0, -1.0] {
            bike.fix("Fork", "Steel", Shape::block([side * 0.15 - 0.02, 0.3, 0.66], [side * 0.15 + 0.02, 1.0, 0.72]));
        }
        for (end, along) in [("Front", 0.7), ("Rear", -0.7)] {
            bike.wheel(end, tyre, Affine3A::from_translation(Vec3::new(0.0, RADIUS, along)));
        }
        bike
    }

    pub(super) fn without(mut self, start: &str) -> Self {
        self.0.retain(|part| !part.node.starts_with(start));
        self
    }

    pub(super) fn unnamed(mut self) -> Self {
        (1..).zip(&mut self.0).for_each(|(number, part)| part.node = format!("Object_{number}"));
        self
    }

    /// One node for each material, as Sketchfab's converter leaves a model.
    pub(super) fn by_material(self) -> Self {
        let mut merged = Self::default();
        for part in self.0 {
            if !merged.0.iter().any(|each| each.material == part.material) {
                merged.fix("Object", &part.material, Shape::default());
            }
            let whole = merged.0.iter_mut().find(|each| each.material == part.material).unwrap();
            whole.shape = std::mem::take(&mut whole.shape).with(&part.shape, part.place);
        }
        merged
    }

    /// Under a chain of nodes with these transforms, the outermost first.
    pub(super) fn glb(&self, roots: &[Affine3A]) -> Vec<u8> {
        let matrix = |place: &Affine3A| Mat4::from(*place).to_cols_array();
        let count = self.0.len();
        let (mut bin, mut materials) = (Vec::<u8>::new(), Vec::new());
        let [mut nodes, mut meshes, mut views, mut accessors]: [Vec<Value>; 4] = Default::default();
        for (index, Part { node, material, shape, place }) in self.0.iter().enumerate() {
            let points = shape.points.iter().flat_map(|point| point.to_array()).flat_map(f32::to_le_bytes).collect();
            let corners = shape.corners.iter().flat_map(|corner| corner.to_le_bytes()).collect::<Vec<u8>>();
            for bytes in [points, corners] {
                views.push(json!({ "buffer": 0, "byteOffset": bin.len(), "byteLength": bytes.len() }));
                bin.extend(bytes);
            }
            let [min, max] = [Vec3::min, Vec3::max].map(|pick| shape.points.iter().copied().reduce(pick));
            accessors.extend([
                json!({ "bufferView": 2 * index, "componentType": 5126, "type": "VEC3", "count": shape.points.len(), "min": min, "max": max }),
                json!({ "bufferView": 2 * index + 1, "componentType": 5125, "type": "SCALAR", "count": shape.corners.len() }),
            ]);
            materials.extend((!materials.contains(&material)).then_some(material));
            let material = materials.iter().position(|each| *each == material);
            let primitive =
                json!({ "attributes": { "POSITION": 2 * index }, "indices": 2 * index + 1, "material": material });
            meshes.push(json!({ "primitives": [primitive] }));
            nodes.push(json!({ "name": node, "mesh": index, "matrix": matrix(place) }));
        }
        let mut top: Vec<usize> = (0..count).collect();
        for root in roots.iter().rev() {
            nodes.push(json!({ "children": top, "matrix": matrix(root) }));
            top = vec![nodes.len() - 1];
        }
        let materials: Vec<Value> = materials.iter().map(|name| json!({ "name": name })).collect();
        let document = json!({
            "asset": { "version": "2.0" }, "scenes": [{ "nodes": top }], "nodes": nodes, "meshes": meshes,
            "materials": materials, "accessors": accessors, "bufferViews": views, "buffers": [{ "byteLength": bin.len() }],
        });
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        gltf::Glb { header, json: document.to_string().into_bytes().into(), bin: Some(bin.into()) }.to_vec().unwrap()
    }
}
