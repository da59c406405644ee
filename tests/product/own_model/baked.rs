//! Builds a vehicle from a model, and measures what comes out.

use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::fs;

use glam::{Vec2, Vec3, Vec3Swizzles};
use paddock_formats::vehicle::Vehicle;

use crate::support::{Sandbox, exits, root};

pub(super) struct Baked {
    pub sandbox: Sandbox,
    pub vehicle: Vehicle,
    pub glb: gltf::Gltf,
    pub warnings: String,
}

/// A project whose vehicle `mine` has this recipe, with `model.glb` beside it.
pub(super) fn project(model: &[u8], recipe: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("recipes/model.glb", model);
    sandbox.write("recipes/mine.yaml", recipe);
    sandbox
}

/// The same, with the files of `tests/models`.
pub(super) fn with_models(recipe: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy_in(&root().join("tests/models"), "recipes");
    sandbox.write("recipes/mine.yaml", recipe);
    sandbox
}

impl Baked {
    pub(super) fn size(&self) -> Vec3 {
        self.vehicle.model.bounds.max - self.vehicle.model.bounds.min
    }

    /// A car whose `body` has these keys besides its file.
    pub(super) fn car(model: &[u8], keys: &str) -> Self {
        Self::of(project(model, &format!("extends: builtin:sports_gear\nbody: {{ file: model.glb, {keys} }}\n")))
    }

    pub(super) fn of(sandbox: Sandbox) -> Self {
        let output = exits(sandbox.paddock().args(["map", "mine"]), 0);
        let vehicle =
            paddock_formats::from_text(sandbox.read("out/map/mine.json").as_bytes(), "mine".as_ref()).unwrap();
        let glb = gltf::Gltf::from_slice(&fs::read(sandbox.dir().join("out/map/mine.glb")).unwrap()).unwrap();
        Self { sandbox, vehicle, glb, warnings: String::from_utf8_lossy(&output.stderr).into_owned() }
    }

    /// The corners of a group's triangles, or of the body's, by material and from its pivot.
    pub(super) fn drawn(&self, group: Option<&str>) -> BTreeMap<String, Vec<Vec3>> {
        let is_wanted = |node: &gltf::Node| {
            let extras = node.extras().as_ref().map_or("", |extras| extras.get());
            group.map_or(node.name() == Some("mine"), |group| extras.contains(&format!("\"group\":\"{group}\"")))
        };
        let mesh = self.glb.nodes().find(is_wanted).and_then(|node| node.mesh()).unwrap();
        let corners = |primitive: gltf::Primitive| {
            let reader = primitive.reader(|_| self.glb.blob.as_deref());
            let points: Vec<Vec3> = reader.read_positions().unwrap().map(Vec3::from).collect();
            let corners = reader.read_indices().unwrap().into_u32().map(|index| points[index as usize]);
            (primitive.material().name().unwrap().trim_start_matches("body.").to_owned(), corners.collect())
        };
        mesh.primitives().map(corners).collect()
    }

    pub(super) fn triangles(&self) -> usize {
        let primitives = self.glb.meshes().flat_map(|mesh| mesh.primitives());
        primitives.map(|primitive| primitive.indices().unwrap().count() / 3).sum()
    }

    pub(super) fn materials_of(&self, group: Option<&str>) -> Vec<String> {
        self.drawn(group).into_keys().collect()
    }

    /// The most, in metres, that any wheel's outline strays up and down or from side to side in one turn of `sides`
    /// steps, or is from the ground.
    pub(super) fn run_out(&self, sides: u16) -> f32 {
        let mut worst: f32 = 0.0;
        for wheel in self.vehicle.wheels.values() {
            assert_eq!(self.vehicle.model.groups[&wheel.group].pivot, wheel.hub);
            let points = self.drawn(Some(&wheel.group)).into_values().flatten().collect::<Vec<_>>();
            let outline = |step: u16| {
                let towards = Vec2::from_angle(TAU * f32::from(step) / f32::from(sides));
                let reach = points.iter().map(|point| point.yz().dot(towards)).fold(0.0, f32::max);
                let near = points.iter().filter(|point| point.yz().dot(towards) > 0.7 * reach);
                Vec2::new(reach, near.map(|point| point.x).fold(f32::MIN, f32::max))
            };
            let [least, most] = [Vec2::min, Vec2::max].map(|pick| (0..sides).map(outline).reduce(pick).unwrap());
            let furthest = points.iter().map(|point| point.yz().length()).fold(0.0, f32::max);
            worst = worst.max((most - least).max_element()).max((furthest - wheel.hub.y).abs());
        }
        worst
    }
}
