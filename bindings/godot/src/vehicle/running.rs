//! One step of a vehicle on a body of Godot's.

use std::sync::Arc;

use glam::Vec3;
use godot::classes::rigid_body_3d::{CenterOfMassMode, DampMode};
use godot::classes::{PhysicsServer3D, RigidBody3D};
use godot::prelude::*;
use paddock_formats::palette::Palette;
use paddock_formats::vehicle::Vehicle;
use paddock_vehicle::{BodyState, Conditions, DriveInput, Ground, VehicleInstance, water_depth};

use super::blows::Blows;
use super::display::Display;
use super::ground::GroundFinder;
use super::sounds::Sounds;
use super::surfaces::Surfaces;
use crate::asset::Fault;
use crate::convert::{Convert, rigid};
use crate::effect::PaddockEffect3D;
use crate::level::PaddockLevel3D;
use crate::tree::{alive, ancestor, descendants};

/// Contacts that Godot is to report, of which the hardest is heard and seen.
const CONTACTS: i32 = 8;

pub(super) struct Running {
    pub(super) instance: VehicleInstance,
    pub(super) ground: GroundFinder,
    /// The body has just been made or moved.
    pub(super) is_placed: bool,
    /// Metres to the camera, or zero if there is none.
    pub(super) seen_from: f32,
    blows: Blows,
    /// From when the node is ready, since its script may paint it until then.
    pub(super) display: Option<Display>,
    sounds: Sounds,
    /// How many surfaces the instance has been given.
    surfaces_given: usize,
    effects: Vec<(String, Gd<PaddockEffect3D>)>,
    /// The level that it is in, if that has water.
    pool: Option<Gd<PaddockLevel3D>>,
    time: f64,
}

/// What the node's properties ask of a step.
pub(super) struct Orders {
    pub(super) driver: Option<DriveInput>,
    pub(super) power: f32,
    pub(super) is_held: bool,
    pub(super) headlights: bool,
}

impl Running {
    /// It also gives `body` the vehicle's mass.
    pub(super) fn new(vehicle: Vehicle, palette: Option<Palette>, body: &mut Gd<RigidBody3D>) -> Result<Self, Fault> {
        let instance = VehicleInstance::new(Arc::new(vehicle)).map_err(|error| error.to_string())?;
        let (spec, root) = (instance.controller().spec(), body.clone().upcast::<Node>());
        body.set_mass(spec.mass);
        body.set_center_of_mass_mode(CenterOfMassMode::CUSTOM);
        body.set_center_of_mass(spec.centre_of_mass.convert());
        body.set_inertia(spec.inertia.convert());
        body.set_linear_damp_mode(DampMode::REPLACE);
        body.set_angular_damp_mode(DampMode::REPLACE);
        // Only its wheels touch the ground, so nothing would wake it if that moved.
        body.set_can_sleep(false);
        let contacts = body.get_max_contacts_reported().max(CONTACTS);
        body.set_max_contacts_reported(contacts);
        let named = |effect: Gd<PaddockEffect3D>| Some((effect.bind().effect_name()?, effect.clone()));
        let has_water = |level: &Gd<PaddockLevel3D>| level.bind().level().is_ok_and(|level| !level.water.is_empty());
        Ok(Self {
            ground: GroundFinder::new(instance.controller(), body.get_rid(), Surfaces::new(palette)),
            is_placed: true,
            seen_from: 0.0,
            blows: Blows::new(body, instance.vehicle().model.bounds),
            display: None,
            sounds: Sounds::new(instance.vehicle(), &root),
            surfaces_given: 0,
            effects: descendants(&root).into_iter().filter_map(named).collect(),
            pool: ancestor(&root).filter(has_water),
            time: 0.0,
            instance,
        })
    }

    /// Takes the outcome of the last physics step, shows it, and pushes the body for the next.
    pub(super) fn step(&mut self, node: &Gd<RigidBody3D>, orders: &Orders, dt: f32) {
        let Some(mut state) = PhysicsServer3D::singleton().body_get_direct_state(node.get_rid()) else { return };
        let (velocity, turning) = (state.get_linear_velocity().convert(), state.get_angular_velocity().convert());
        let body = BodyState::new(rigid(state.get_transform()), velocity, turning);
        if body.fault().is_some() {
            return;
        }
        self.ground.find(self.instance.controller(), &body, &mut state.get_space_state(), node.get_collision_mask());
        let ground = Ground::Contacts(&self.ground.contacts);
        if std::mem::take(&mut self.is_placed) {
            self.instance.reset(&body, ground);
            self.blows.forget();
        }
        let mass = self.instance.controller().spec().mass;
        self.instance.update(&body, ground, self.blows.contact(&state, &body, mass), dt);
        self.time += f64::from(dt);
        let met = self.ground.surfaces.met();
        if std::mem::replace(&mut self.surfaces_given, met.len()) != met.len() {
            self.instance.set_surfaces(met);
        }
        let viewport = node.get_viewport();
        let eye = viewport.as_ref().and_then(|it| Some(it.get_camera_3d()?.get_global_position().convert()));
        let ear = viewport.and_then(|it| Some(it.get_audio_listener_3d()?.get_global_position().convert())).or(eye);
        self.instance.set_listener(ear);
        self.seen_from = eye.map_or(0.0, |eye: Vec3| eye.distance(body.transform.translation));
        self.show(orders, ear);

        let mut conditions = Conditions::new(dt);
        (conditions.gravity, conditions.power) = (state.get_total_gravity().convert(), orders.power.max(0.0));
        (conditions.water_depth, conditions.chocked) = (self.water_depth(body.transform.translation), orders.is_held);
        let forces = self.instance.step(&body, &conditions, orders.driver);
        if !node.is_freeze_enabled() {
            forces.velocity.into_iter().for_each(|velocity| state.set_linear_velocity(velocity.convert()));
            forces.angular_velocity.into_iter().for_each(|turning| state.set_angular_velocity(turning.convert()));
            state.apply_central_force_ex().force(forces.force.convert()).done();
            state.apply_torque(forces.torque.convert());
            let acceleration = conditions.gravity + forces.force / mass;
            self.blows.look_ahead(&mut state, &body, acceleration, node.get_collision_mask(), dt);
        }
    }

    fn show(&mut self, orders: &Orders, ear: Option<Vec3>) {
        let state = self.instance.state();
        self.display.iter_mut().for_each(|display| display.show(&state, self.seen_from, orders.headlights));
        let (is_running, horn) =
            (orders.driver.is_some() && orders.power > 0.0, orders.driver.is_some_and(|it| it.horn));
        self.sounds.play(&self.instance, ear, is_running, horn);
        for emission in state.emissions(0, self.time, |number| self.ground.surfaces.get(number)) {
            let named =
                self.effects.iter_mut().find(|(name, node)| name == emission.effect && node.is_instance_valid());
            if let Some((_, node)) = named {
                node.bind_mut().emit(emission.key, &emission.emitter, emission.inputs());
            }
        }
    }

    fn water_depth(&self, at: Vec3) -> f32 {
        let Some(pool) = alive(&self.pool).filter(|pool| pool.is_inside_tree()) else { return 0.0 };
        let at = rigid(pool.get_global_transform()).local(at);
        let depth = |water| water_depth(std::slice::from_ref(water), at);
        pool.bind().level().map_or(0.0, |level| level.water.values().map(depth).fold(0.0, f32::max))
    }
}
