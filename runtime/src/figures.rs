//! Loads the models of `out/` as they are first seen, and poses them.

use std::collections::BTreeMap;

use anyhow::Result;
use glam::{Affine3A, Mat4, Vec2, Vec3};
use indexmap::IndexMap;
use paddock_formats::livery::NUMBER;
use paddock_formats::pose::Bone;
use paddock_formats::vehicle::Vehicle;
use paddock_formats::{Error, Out};
use paddock_rig::{Character, Head, Posture};
use paddock_vehicle::Lamps;

use crate::model::{Joints, Layout, Model, Source};
use crate::render::{Figure, ModelId, Presence, Renderer};

pub(crate) struct Figures {
    out: Out,
    /// Both by file.
    loaded: BTreeMap<String, ModelId>,
    /// Those that a reload has read, and that the renderer has yet to be given.
    fresh: BTreeMap<String, Model>,
}

/// How a GLB is laid out for drawing.
pub(crate) enum Build<'a> {
    Scenery,
    Grouped(&'a paddock_formats::model::Model),
    Skinned,
}

pub(crate) fn read_model(out: &Out, file: &str, build: Build) -> Result<Model> {
    let damaged = |cause| Error::Damaged { path: out.dir().join(file), cause: format!("{cause:#}") };
    let source = Source::read(&out.bytes(file)?, false).map_err(damaged)?;
    Ok(match build {
        Build::Scenery => Model::scenery(source),
        Build::Grouped(model) => {
            Model::jointed(source, Joints::Groups(&model.groups.keys().cloned().collect::<Vec<_>>()))
        }
        Build::Skinned => Model::jointed(source, Joints::Skins),
    })
}

/// How one vehicle looks at the moment.
pub(crate) struct VehiclePose<'a> {
    pub(crate) transform: Affine3A,
    /// From `Model::group_transforms`.
    pub(crate) groups: &'a [Affine3A],
    /// Materials that this one wears in a colour of its own.
    pub(crate) colours: &'a IndexMap<String, Vec3>,
    pub(crate) number_shift: Vec2,
    pub(crate) lamps: Lamps,
}

impl Figures {
    pub(crate) fn new(out: Out) -> Self {
        Self { out, loaded: BTreeMap::new(), fresh: BTreeMap::new() }
    }

    /// `changed` are the models of `out` that differ from the last build's, by file.
    pub(crate) fn reload(&mut self, out: Out, changed: BTreeMap<String, Model>) {
        self.out = out;
        self.fresh.extend(changed);
    }

    fn load(&mut self, renderer: &mut Renderer, file: String, build: Build) -> Result<ModelId> {
        let fresh = self.fresh.remove(&file);
        if let Some(&model) = self.loaded.get(&file) {
            fresh.into_iter().for_each(|fresh| renderer.replace(model, fresh));
            return Ok(model);
        }
        let model = renderer.add(fresh.map_or_else(|| read_model(&self.out, &file, build), Ok)?);
        self.loaded.insert(file, model);
        Ok(model)
    }

    /// A level or a track.
    pub(crate) fn scenery(&mut self, renderer: &mut Renderer, name: &str) -> Result<ModelId> {
        self.load(renderer, format!("map/{name}.glb"), Build::Scenery)
    }

    /// A prop or a vehicle, with its groups moved.
    pub(crate) fn grouped(
        &mut self,
        renderer: &mut Renderer,
        (name, model): (&str, &paddock_formats::model::Model),
        groups: &[Affine3A],
    ) -> Result<Figure> {
        let model = self.load(renderer, format!("map/{name}.glb"), Build::Grouped(model))?;
        let mut figure = at_rest(renderer, model);
        figure.joints.iter_mut().skip(1).zip(groups).for_each(|(joint, group)| *joint = *group);
        Ok(figure)
    }

    pub(crate) fn vehicle(
        &mut self,
        renderer: &mut Renderer,
        (name, vehicle): (&str, &Vehicle),
        pose: &VehiclePose,
    ) -> Result<Figure> {
        let mut figure = self.grouped(renderer, (name, &vehicle.model), pose.groups)?;
        figure.transform = pose.transform;
        if let Layout::Jointed { materials, .. } = renderer.layout(figure.model) {
            for (worn, (name, colour)) in figure.materials.iter_mut().zip(materials) {
                *worn = pose.colours.get(name).unwrap_or(colour).extend(pose.lamps.glow(vehicle, name));
            }
            figure.uv_shift = materials.iter().position(|(name, _)| name == NUMBER).map(|it| (it, pose.number_shift));
        }
        Ok(figure)
    }

    /// A character whose `posture` is in the frame of `transform`.
    pub(crate) fn rider(
        &mut self,
        renderer: &mut Renderer,
        (name, character): (&str, &Character),
        (transform, posture): (Affine3A, &Posture),
        head: Head,
    ) -> Result<Figure> {
        let model = self.load(renderer, format!("pose/{name}.glb"), Build::Skinned)?;
        // The figure is culled by its bounds at rest, so its frame is moved to where the hips are.
        let middle = posture.hips() - renderer.layout(model).bounds().centre();
        let mut matrices = [Mat4::IDENTITY; Bone::COUNT];
        character.skin(&posture.moved(glam::Quat::IDENTITY, -middle), head, &mut matrices);
        let mut figure =
            Figure { transform: transform * Affine3A::from_translation(middle), ..at_rest(renderer, model) };
        figure.joints.iter_mut().zip(matrices).for_each(|(joint, matrix)| *joint = Affine3A::from_mat4(matrix));
        Ok(figure)
    }
}

/// A jointed model as its file has it.
pub(crate) fn at_rest(renderer: &Renderer, model: ModelId) -> Figure {
    let (joints, materials) = match renderer.layout(model) {
        Layout::Jointed { rest, materials, .. } => {
            (rest.clone(), materials.iter().map(|(_, colour)| colour.extend(1.0)).collect())
        }
        Layout::Scenery { .. } => Default::default(),
    };
    Figure { model, transform: Affine3A::IDENTITY, joints, materials, uv_shift: None, presence: Presence::Whole }
}

/// The colour of the material whose parts take up the most room.
pub(crate) fn main_colour(renderer: &Renderer, figure: &Figure, vehicle: &Vehicle) -> Vec3 {
    let Layout::Jointed { materials, .. } = renderer.layout(figure.model) else { return Vec3::ONE };
    let room = |material: &String| -> f32 {
        let parts = vehicle.model.parts.values().filter(|part| part.material == *material);
        parts.map(|part| (part.max - part.min).element_product()).sum()
    };
    let worn = materials.iter().zip(&figure.materials).map(|((name, _), colour)| (room(name), colour.truncate()));
    worn.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec3::ONE, |(_, colour)| colour)
}
