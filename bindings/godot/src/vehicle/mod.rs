//! The vehicle node: its properties, methods and signals.

mod blows;
mod display;
mod faces;
mod far;
mod ground;
mod running;
mod sounds;
mod surfaces;

use std::sync::Arc;

use godot::classes::node::ProcessMode;
use godot::classes::notify::Node3DNotification;
use godot::classes::physics_server_3d::BodyState;
use godot::classes::{IRigidBody3D, Json, PhysicsServer3D, RigidBody3D};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use paddock_formats::palette::Palette;
use paddock_formats::vehicle::Vehicle;
use paddock_vehicle::{Aids, Controller, DriveInput, Event, Telemetry, VehicleInstance};

use self::display::{Display, own_materials};
use self::running::{Orders, Running};
use crate::VEHICLE_PRIORITY;
use crate::asset::{self, Fault};
use crate::convert::Convert;
use crate::tree::{alive, is_editing, step_length};

/// What the recipe decides, and the inspector therefore leaves out.
const FROM_THE_RECIPE: [&str; 7] =
    ["mass", "center_of_mass_mode", "center_of_mass", "inertia", "linear_damp_mode", "angular_damp_mode", "can_sleep"];

/// A car, a bike or a gyrocopter, with Paddock's tyres, drivetrain and assists.
///
/// It reads no input by itself: set [member throttle], [member brake], [member steer] and [member handbrake] from a
/// script. It faces +Z, and takes its mass from its recipe.
///
/// It drives on any collision in its mask. The metadata `surface`, on a shape or its body, names the material of the
/// palette that gives the grip and the dust there. Without that, the friction of the body's [PhysicsMaterial]
/// multiplies the grip.
#[derive(GodotClass)]
#[class(tool, init, base = RigidBody3D)]
pub(crate) struct PaddockVehicle3D {
    /// A vehicle's file, from `res://paddock/map`.
    #[export]
    #[var(set = set_definition)]
    definition: Option<Gd<Json>>,
    /// A palette's file, for the surfaces of ground that is in no [PaddockLevel3D].
    #[export]
    palette: Option<Gd<Json>>,
    /// The instance of the vehicle's GLB, whose wheels, steering wheel, doors and lamps it moves.
    #[export]
    #[var(get = get_model)]
    model: Option<Gd<Node3D>>,
    /// Colours by the name of a material, such as `paint`, for this one vehicle. They are put on after `_ready`.
    #[export]
    colours: Dictionary<GString, Color>,
    /// The race number of this one vehicle, if its livery has a place for one. 0 is none, and -1 is the recipe's.
    #[export(range = (-1.0, 99.0, 1.0))]
    #[init(val = -1)]
    number: i32,
    /// It starts parked, with its engine off. Its child `Driver` is hidden, and it runs once a rider takes that seat.
    #[export]
    parked: bool,

    /// From 0 to 1.
    #[export_group(name = "Controls")]
    #[export(range = (0.0, 1.0))]
    throttle: f32,
    /// From 0 to 1. At rest it reverses.
    #[export(range = (0.0, 1.0))]
    brake: f32,
    /// From -1 (right) to 1 (left).
    #[export(range = (-1.0, 1.0))]
    steer: f32,
    /// A car's handbrake, a bike's hop, or a flyer's climb.
    #[export]
    handbrake: bool,
    /// A flyer's descent.
    #[export]
    descend: bool,
    /// For a vehicle whose recipe has a turbo.
    #[export]
    turbo: bool,
    /// It sounds while this is on.
    #[export]
    horn: bool,
    /// For a vehicle whose recipe has them.
    #[export]
    headlights: bool,
    /// The share of its drive that it has. With 0 the engine is off, as when it is out of fuel.
    #[export(range = (0.0, 1.0))]
    #[init(val = 1.0)]
    power: f32,

    /// Turns the wheel gradually, as a keyboard needs.
    #[export_group(name = "Assists", prefix = "assist_")]
    #[export]
    #[init(val = true)]
    assist_steering_rate: bool,
    /// Helps the nose into a corner.
    #[export]
    #[init(val = true)]
    assist_turn_in: bool,
    /// Traction control.
    #[export]
    #[init(val = true)]
    assist_traction: bool,
    /// Stability control. Turn it and traction control off to drift.
    #[export]
    #[init(val = true)]
    assist_stability: bool,
    /// Anti-lock brakes.
    #[export]
    #[init(val = true)]
    assist_anti_lock: bool,
    /// Whether the gearbox changes itself. A manual one takes [method shift].
    #[export(enum = (Recipe = 0, Automatic = 1, Manual = 2))]
    assist_gearbox: i32,

    /// Whether a driver is at the controls. Without one it stops, and stays stopped.
    #[var]
    #[init(val = true)]
    pub(crate) driven: bool,
    /// Forwards, in m/s.
    #[var(get, no_set)]
    speed: PhantomVar<f32>,
    /// The engine's revs. They are zero with no driver.
    #[var(get, no_set)]
    rpm: PhantomVar<f32>,
    /// It is zero for a vehicle with no engine.
    #[var(get, no_set)]
    redline_rpm: PhantomVar<f32>,
    /// From 1 up. 0 is neutral, and -1 is reverse.
    #[var(get, no_set)]
    gear: PhantomVar<i8>,
    /// Radians from the nose to the direction of travel, positive to the left.
    #[var(get, no_set)]
    slip_angle: PhantomVar<f32>,
    /// Of the tyre that slides most: from 0 for one that grips to 1 for one that smokes.
    #[var(get, no_set)]
    skid: PhantomVar<f32>,
    /// Whether no wheel touches the ground.
    #[var(get, no_set)]
    airborne: PhantomVar<bool>,

    shift: i8,
    /// What a race's AI gives in place of the controls, and whether the race holds it on the grid.
    pilot: Option<DriveInput>,
    is_held: bool,
    /// The rider in each seat.
    pub(crate) occupants: Vec<Option<InstanceId>>,
    running: Option<Running>,
    base: Base<RigidBody3D>,
}

impl PaddockVehicle3D {
    pub(crate) fn instance(&self) -> Option<&VehicleInstance> {
        self.running.as_ref().map(|running| &running.instance)
    }

    pub(crate) fn vehicle(&self) -> Option<Arc<Vehicle>> {
        self.instance().map(|instance| instance.vehicle().clone())
    }

    /// Metres to the camera in the last step, or zero if there is none.
    pub(crate) fn seen_from(&self) -> f32 {
        self.running.as_ref().map_or(0.0, |running| running.seen_from)
    }

    pub(crate) fn hold_door(&mut self, seat: usize) {
        self.running.iter_mut().for_each(|running| running.instance.hold_door(seat));
    }

    pub(crate) fn adjust_seat(&mut self, seat: usize, by: paddock_formats::adjust::Adjustment) {
        self.running.iter_mut().for_each(|running| running.instance.adjust_seat(seat, by));
    }

    pub(crate) fn obey(&mut self, pilot: Option<DriveInput>, is_held: bool) {
        (self.pilot, self.is_held) = (pilot, is_held);
    }

    pub(crate) fn controls(&self) -> DriveInput {
        let mut aids = Aids::default();
        (aids.steering_rate, aids.turn_in, aids.traction) =
            (self.assist_steering_rate, self.assist_turn_in, self.assist_traction);
        (aids.stability, aids.anti_lock) = (self.assist_stability, self.assist_anti_lock);
        aids.automatic = (self.assist_gearbox != 0).then_some(self.assist_gearbox == 1);
        let Self { steer, throttle, brake, handbrake, descend, turbo, shift, horn, .. } = *self;
        self.pilot.unwrap_or(DriveInput { steer, throttle, brake, handbrake, descend, turbo, shift, horn, aids })
    }

    fn read<T: Default>(&self, figure: impl FnOnce(&Telemetry) -> T) -> T {
        self.instance().map(|instance| figure(instance.controller().telemetry())).unwrap_or_default()
    }

    /// The error stops it from running.
    fn load(&self) -> Result<(Vehicle, Option<Palette>), Fault> {
        let vehicle = asset::load::<Vehicle>(&self.definition, "definition")?;
        Controller::new(&vehicle).map_err(|error| format!("It cannot drive, as {error}."))?;
        let palette = self.palette.is_some().then(|| asset::load(&self.palette, "palette")).transpose()?;
        asset::scaling(&self.base().clone().upcast()).map_or(Ok((vehicle, palette)), Err)
    }

    fn staleness(&self) -> Option<Fault> {
        asset::staleness(&alive(&self.model)?.upcast())
    }

    fn start(&mut self) -> Result<(), Fault> {
        let ((vehicle, palette), mut body) = (self.load()?, self.base().clone());
        self.occupants = vec![None; vehicle.seats.len()];
        // Godot may call back into this node as the body changes.
        let guard = self.base_mut();
        let running = Running::new(vehicle, palette, &mut body)?;
        body.set_physics_process_priority(VEHICLE_PRIORITY);
        body.set_physics_process_internal(true);
        drop(guard);
        self.running = Some(running);
        self.staleness().map_or(Ok(()), Err)
    }

    /// Takes `colours`, `number` and `parked`.
    fn dress(&mut self) {
        let (root, model) = (self.to_gd().upcast::<Node>(), alive(&self.model).map(Gd::upcast));
        let Some(running) = self.running.as_mut().filter(|running| running.display.is_none()) else { return };
        let repainted = model.iter().flat_map(|model| own_materials(model, |name| self.colours.contains_key(name)));
        for (name, mut material) in repainted {
            let colour = self.colours.at(&name).with_alpha(material.get_albedo().a);
            material.set_albedo(colour);
        }
        let shift = running.instance.vehicle().livery.number_shift(self.number.try_into().ok());
        let is_renumbered = |name: &str| name == paddock_formats::livery::NUMBER && shift != glam::Vec2::ZERO;
        for (_, mut material) in model.iter().flat_map(|model| own_materials(model, is_renumbered)) {
            material.set_uv1_offset(shift.extend(0.0).convert());
        }
        running.display = Some(Display::new(running.instance.vehicle(), &root, model.as_ref()));
        self.driven &= !self.parked;
        if let Some(mut driver) = root.try_get_node_as::<Node3D>("Driver").filter(|_| self.parked) {
            driver.set_process_mode(ProcessMode::DISABLED);
            driver.hide();
        }
    }

    fn step(&mut self) {
        let Some(dt) = step_length(&self.base()) else { return };
        let driver = (self.driven || self.pilot.is_some()).then(|| self.controls());
        let orders = Orders { driver, power: self.power, is_held: self.is_held, headlights: self.headlights };
        self.shift = 0;
        let body = self.base().clone();
        let Some(running) = &mut self.running else { return };
        running.step(&body, &orders, dt);
        let mut events = running.instance.events();
        let events = [events.next(), { events }.next()];
        for event in events.into_iter().flatten() {
            match event {
                Event::Shift { gear } => self.signals().shifted().emit(i64::from(gear)),
                Event::Impact { position, speed } => {
                    self.signals().impacted().emit(position.convert(), f64::from(speed))
                }
                _ => {}
            }
        }
    }
}

#[godot_api]
impl PaddockVehicle3D {
    #[func]
    fn get_model(&self) -> Option<Gd<Node3D>> {
        alive(&self.model)
    }

    /// The gearbox has changed to `gear`.
    #[signal]
    fn shifted(gear: i64);

    /// The body hit something at `position`, and its velocity changed by `speed` in m/s.
    #[signal]
    fn impacted(position: Vector3, speed: f64);

    #[func]
    fn set_definition(&mut self, definition: Option<Gd<Json>>) {
        self.definition = definition;
        self.base_mut().update_configuration_warnings();
    }

    /// Changes a gear up, for 1, or down, for -1.
    #[func]
    fn shift(&mut self, direction: i32) {
        self.shift = direction.signum() as i8;
    }

    /// Stands it at `to`, rolling forwards at `speed`, with its wheels and gear set to match.
    #[func]
    pub(crate) fn teleport(&mut self, to: Transform3D, #[opt(default = 0.0)] speed: f32) {
        let mut body = self.base_mut();
        body.set_global_transform(to);
        // The node tells the physics server only later in the frame.
        PhysicsServer3D::singleton().body_set_state(body.get_rid(), BodyState::TRANSFORM, &to.to_variant());
        body.set_linear_velocity(to.basis.col_c() * speed);
        body.set_angular_velocity(Vector3::ZERO);
        body.reset_physics_interpolation();
        drop(body);
        self.running.iter_mut().for_each(|running| running.is_placed = true);
    }

    /// For each wheel: its `name`, whether it is `grounded`, the `point` and `normal` of its contact, the ground's
    /// `grip`, its `load` in newtons, its `skid` from 0 to 1, its `spin` in radians a second, and the `rise` of its hub.
    #[func]
    fn get_wheels(&self) -> Array<VarDictionary> {
        let Some(Running { instance, ground, .. }) = &self.running else { return Array::new() };
        let wheels = instance.vehicle().wheels.keys().zip(&instance.controller().telemetry().wheels);
        let describe = |(name, wheel): (&String, &paddock_vehicle::WheelTelemetry)| {
            let (contact, surface) =
                (wheel.contact.unwrap_or_default(), wheel.contact.and_then(|it| ground.surfaces.get(it.surface)));
            vdict! {
                "name" => name.as_str(),
                "grounded" => wheel.contact.is_some(),
                "point" => contact.point.convert(),
                "normal" => contact.normal.convert(),
                "grip" => surface.map_or(0.0, |surface| surface.grip),
                "load" => wheel.load,
                "skid" => wheel.skid,
                "spin" => wheel.spin,
                "rise" => wheel.rise,
            }
        };
        wheels.map(describe).collect()
    }

    #[func]
    fn get_speed(&self) -> f32 {
        self.read(|it| it.speed)
    }

    #[func]
    fn get_rpm(&self) -> f32 {
        self.read(|it| it.rpm)
    }

    #[func]
    fn get_redline_rpm(&self) -> f32 {
        self.read(|it| it.redline_rpm)
    }

    #[func]
    fn get_gear(&self) -> i8 {
        self.read(|it| it.gear)
    }

    #[func]
    fn get_slip_angle(&self) -> f32 {
        self.read(|it| it.slip_angle)
    }

    #[func]
    fn get_skid(&self) -> f32 {
        self.read(|it| it.skid)
    }

    #[func]
    fn get_airborne(&self) -> bool {
        self.read(|it| it.airborne)
    }
}

#[godot_api]
impl IRigidBody3D for PaddockVehicle3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::READY => self.dress(),
            Node3DNotification::POST_ENTER_TREE if !is_editing() && self.running.is_none() => {
                self.start().unwrap_or_else(|fault| asset::report(&self.to_gd().upcast(), &fault));
            }
            Node3DNotification::INTERNAL_PHYSICS_PROCESS => self.step(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        asset::warnings(self.load().err().into_iter().chain(self.staleness()))
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if FROM_THE_RECIPE.iter().any(|name| property.property_name == *name) {
            property.usage = PropertyUsageFlags::NONE;
        }
    }
}
