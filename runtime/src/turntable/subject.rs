//! What stands on the turntable.

use std::path::Path;

use anyhow::{Context, Result};
use glam::{Affine3A, Vec3};
use indexmap::IndexMap;
use paddock_formats::effect::Effect;
use paddock_formats::level::{Level, Sky, Sun};
use paddock_formats::model::{GroupPose, Joint, Light, Prop};
use paddock_formats::pose::Rig;
use paddock_formats::track::Track;
use paddock_formats::vehicle::Vehicle;
use paddock_formats::{Baked, Out};
use paddock_rig::{Character, Head, Walk};
use paddock_vehicle::{Telemetry, follow_telemetry};

use crate::cli::Framing;
use crate::figures::{Figures, VehiclePose, at_rest};
use crate::model::{Aabb, Joints, Model, Source};
use crate::render::{Figure, ModelId, Renderer};

/// Daylight for an asset that has no sky of its own, with the sun over the default camera's shoulder.
pub(super) fn daylight() -> Sky {
    Sky {
        zenith: Vec3::new(0.10, 0.26, 0.68),
        horizon: Vec3::new(0.62, 0.74, 0.88),
        ground: Vec3::new(0.24, 0.23, 0.2),
        clouds: 0.35,
        visibility: 6000.0,
        sun: Sun {
            direction: Vec3::new(0.78, 0.6, 0.18).normalize(),
            colour: Vec3::new(1.0, 0.93, 0.82),
            intensity: 2.6,
        },
    }
}

pub(super) struct Subject {
    pub(super) sky: Sky,
    pub(super) scenery: Vec<ModelId>,
    pub(super) figures: Vec<Figure>,
    pub(super) lights: Vec<Light>,
    pub(super) bounds: Aabb,
    /// Whether it brings its own ground.
    pub(super) landscape: bool,
}

/// Anything wider than this, in metres, is taken to have ground of its own.
const LANDSCAPE: f32 = 150.0;

impl Subject {
    pub(super) fn empty(bounds: Aabb) -> Self {
        Self { sky: daylight(), scenery: Vec::new(), figures: Vec::new(), lights: Vec::new(), bounds, landscape: false }
    }

    pub(super) fn of_file(path: &Path, renderer: &mut Renderer) -> Result<Self> {
        let source = std::fs::read(path).map_err(Into::into).and_then(|glb| Source::read(&glb, true));
        let source = source.with_context(|| format!("cannot show {}", path.display()))?;
        let mut subject = Self::empty(Aabb::EMPTY);
        if source.is_skinned() {
            let model = renderer.add(Model::jointed(source, Joints::Skins));
            subject.figures.push(at_rest(renderer, model));
        } else {
            subject.scenery.push(renderer.add(Model::scenery(source)));
        }
        Ok(subject.measured(renderer))
    }

    pub(super) fn of_asset(
        out: &Out,
        name: &str,
        framing: &Framing,
        figures: &mut Figures,
        renderer: &mut Renderer,
    ) -> Result<Self> {
        let mut subject = Self::empty(Aabb::EMPTY);
        if let Some(level) = load::<Level>(out, name)? {
            subject.scenery.push(figures.scenery(renderer, name)?);
            for placed in level.vehicles.values() {
                let turn = glam::Quat::from_rotation_y(placed.heading);
                let place =
                    (Affine3A::from_rotation_translation(turn, placed.position), &placed.colours, placed.number);
                subject.figures.extend(vehicle(out, &placed.asset, place, framing, figures, renderer)?);
            }
            for lift in level.lifts.values() {
                let at = paddock_sim::Transform::upright(lift.position + glam::Vec3::Y * lift.floors[0], lift.heading);
                let figure = figures.grouped(renderer, (&lift.asset, &Default::default()), &[])?;
                subject.figures.push(Figure { transform: at.affine(), ..figure });
            }
            (subject.sky, subject.lights) = (level.sky, level.lights);
        } else if let Some(track) = load::<Track>(out, name)? {
            subject.scenery.push(figures.scenery(renderer, name)?);
            subject.lights = track.lights;
            // The terrain runs on far past the road, which would be a speck in it.
            let road = Aabb { min: track.bounds.min, max: track.bounds.max };
            return Ok(Self { bounds: road, ..subject.measured(renderer) });
        } else if let Some(Prop(model)) = load(out, name)? {
            subject.figures.push(figures.grouped(renderer, (name, &model), &groups(&model, framing))?);
            subject.lights = model.lights.into_values().collect();
        } else if has::<Vehicle>(out, name) {
            subject.figures =
                vehicle(out, name, (Affine3A::IDENTITY, &IndexMap::new(), None), framing, figures, renderer)?;
        } else {
            let character = Character::load(out, name)?;
            let standing = (Affine3A::IDENTITY, &character.walk(&Walk::default()));
            subject.figures.push(figures.rider(renderer, (name, &character), standing, Head::Shown)?);
        }
        Ok(subject.measured(renderer))
    }

    fn measured(mut self, renderer: &Renderer) -> Self {
        let mut figures =
            self.figures.iter().map(|figure| renderer.layout(figure.model).bounds().transformed(&figure.transform));
        let first = figures.next();
        // A rider's bounds are those of one who stands, centred on the hips, so only their top is true of one who sits.
        let heads = Aabb::around(figures.map(|bounds| bounds.centre().with_y(bounds.max.y)));
        let scenery = self.scenery.iter().map(|&model| renderer.layout(model).bounds());
        let bounds = first.into_iter().chain(scenery).fold(heads, Aabb::union);
        self.bounds = if bounds == Aabb::EMPTY { Aabb { min: Vec3::ZERO, max: Vec3::ONE } } else { bounds };
        self.landscape = self.bounds.half().x.max(self.bounds.half().z) * 2.0 > LANDSCAPE;
        self
    }
}

pub(super) fn has<T: Baked>(out: &Out, name: &str) -> bool {
    out.names::<T>().iter().any(|known| known == name)
}

pub(super) fn load<T: Baked>(out: &Out, name: &str) -> Result<Option<T>> {
    Ok(has::<T>(out, name).then(|| out.load(name)).transpose()?)
}

/// The asset's name as it was built, whatever the case that it was typed in.
pub(super) fn find(out: &Out, name: &str) -> Result<String> {
    let models = [out.names::<Level>(), out.names::<Track>(), out.names::<Vehicle>(), out.names::<Prop>()];
    crate::named(out, "asset", name, &[models.concat(), out.names::<Rig>(), out.names::<Effect>()].concat())
}

fn steering(framing: &Framing) -> f32 {
    framing.steer.unwrap_or(0.0).clamp(-1.0, 1.0)
}

fn poses(model: &paddock_formats::model::Model, framing: &Framing) -> Vec<GroupPose> {
    let pose = |joint: &Joint| {
        let angle = match *joint {
            Joint::Hinge { range, .. } if framing.open => range[1],
            _ => 0.0,
        };
        GroupPose { rotation: joint.rotation(angle), offset: Vec3::ZERO }
    };
    let mut poses: Vec<_> = model.groups.values().map(|group| pose(&group.joint)).collect();
    let mut parked = Telemetry::default();
    parked.steer = steering(framing);
    follow_telemetry(model.groups.values().map(|group| group.joint), &parked, &mut poses);
    poses
}

fn groups(model: &paddock_formats::model::Model, framing: &Framing) -> Vec<Affine3A> {
    model.group_transforms(&poses(model, framing))
}

/// The vehicle, then its riders.
fn vehicle(
    out: &Out,
    name: &str,
    (transform, colours, number): (Affine3A, &IndexMap<String, Vec3>, Option<u8>),
    framing: &Framing,
    figures: &mut Figures,
    renderer: &mut Renderer,
) -> Result<Vec<Figure>> {
    let vehicle: Vehicle = out.load(name)?;
    let mut poses = poses(&vehicle.model, framing);
    for wheel in vehicle.wheels.values().filter(|wheel| wheel.lock > 0.0) {
        if let Some(group) = vehicle.model.groups.get_index_of(&wheel.group) {
            poses[group].rotation = glam::Quat::from_rotation_y(wheel.lock * steering(framing));
        }
    }
    let character = framing.riders.as_ref().map(|rig| Character::load(out, rig)).transpose()?;
    let seating = |seat: usize| Some((seat, character.as_ref()?.seating(&vehicle, seat)?));
    let seatings: Vec<_> = (0..vehicle.seats.len()).filter_map(seating).collect();
    seatings.iter().for_each(|(seat, seating)| vehicle.adjust_seat(*seat, seating.adjustment(), &mut poses));
    let groups = &vehicle.model.group_transforms(&poses);
    let mut shown = vec![figures.vehicle(
        renderer,
        (name, &vehicle),
        &VehiclePose {
            transform,
            groups,
            colours,
            number_shift: vehicle.livery.number_shift(number),
            lamps: Default::default(),
        },
    )?];
    if let Some((rig, character)) = framing.riders.as_ref().zip(character) {
        for (_, seating) in seatings {
            let posture = seating.solve(groups, steering(framing));
            shown.push(figures.rider(renderer, (rig, &character), (transform, &posture), Head::Shown)?);
        }
    }
    Ok(shown)
}
