//! Stepping a vehicle.

use std::mem::{MaybeUninit, offset_of};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use paddock_formats::motion::MOST_WHEELS;
use paddock_vehicle::{
    BodyContact, BodyState, Conditions, DriveInput, Ground, GroundMaterial, Lamps, Triangle, VehicleInstance,
    WheelContact,
};

use crate::boundary::{Fault, Names, check, create, explained, fill, given, slice, status, value};
use crate::{PaddockBounds, PaddockBytes, PaddockResult, PaddockTransform, PaddockVec3};

/// A car, a bike or a gyrocopter: its wheels, drivetrain, assists, speed caps and moving parts.
pub struct PaddockVehicle {
    pub(crate) instance: VehicleInstance,
    /// Tells its emitters from other vehicles'.
    pub(crate) number: u32,
    pub(crate) groups: Names,
    pub(crate) seats: Names,
    pub(crate) lamps: Names,
    /// Of its sounds, and of the inputs of its one-shots.
    pub(crate) sounds: Names,
    /// Scratch space.
    contacts: Vec<Option<WheelContact>>,
    saved: Vec<f32>,
}

/// What to make the rigid body from. Give it no damping. Its colliders are `model.colliders` in the JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PaddockVehicleInfo {
    pub mass: f32,
    /// This and `bounds` are in the vehicle's frame, whose origin is on the ground midway between the axles.
    pub centre_of_mass: PaddockVec3,
    /// About the centre of mass, along the vehicle's own axes.
    pub inertia: PaddockVec3,
    pub bounds: PaddockBounds,
    pub wheel_count: usize,
    pub group_count: usize,
    pub seat_count: usize,
    /// How many materials can glow.
    pub lamp_count: usize,
    /// How many numbers paddock_vehicle_save writes.
    pub snapshot_count: usize,
}

/// The rigid body, in the world's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PaddockBodyState {
    /// Of the vehicle's origin, and not of its centre of mass.
    pub transform: PaddockTransform,
    /// Of the centre of mass.
    pub velocity: PaddockVec3,
    pub angular_velocity: PaddockVec3,
    /// Whether the physics engine has put it to sleep.
    pub asleep: bool,
}

/// What a step is taken under. Start from paddock_default_conditions.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PaddockConditions {
    /// The length of the step, up to 0.1.
    pub dt: f32,
    /// What your engine will add to the body. The assists take +Y for up, whichever way it points.
    pub gravity: PaddockVec3,
    /// The share of its drive that damage leaves it. With 0, the engine is off.
    pub power: f32,
    /// Of the water that its origin is under.
    pub water_depth: f32,
    /// It is allowed no level speed, as on a lift that is moving.
    pub chocked: bool,
}

/// Who changes gear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum PaddockGearbox {
    /// As the vehicle's recipe says.
    Fitted,
    Automatic,
    Manual,
}

/// What a driver does. All zero is no input, with every assist that the vehicle has switched on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PaddockDriveInput {
    /// From -1 (right) to 1 (left).
    pub steer: f32,
    /// From 0 to 1.
    pub throttle: f32,
    /// From 0 to 1. At rest, an automatic reverses on it.
    pub brake: f32,
    /// A car's handbrake, a bike's hop, and a flyer's climb.
    pub handbrake: bool,
    /// A flyer's descent.
    pub descend: bool,
    pub turbo: bool,
    /// 1 for a gear up and -1 for a gear down, in the one step in which it is asked for.
    pub shift: i8,
    /// A PaddockGearbox.
    pub gearbox: u8,
    pub no_steering_rate: bool,
    pub no_turn_in: bool,
    pub no_traction: bool,
    pub no_stability: bool,
    pub no_anti_lock: bool,
}

/// What to do to the body for one step, in this order. All is in the world's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PaddockForces {
    pub wake: bool,
    /// Whether to replace the body's velocities with these at once: for a speed cap, water, a hop or a push.
    pub set_velocity: bool,
    pub velocity: PaddockVec3,
    pub angular_velocity: PaddockVec3,
    /// At the centre of mass, without gravity. Apply both as forces that last the step, and not as impulses.
    pub force: PaddockVec3,
    pub torque: PaddockVec3,
}

/// What the ground is like to drive on. Get one from paddock_default_ground_material or paddock_surfaces_find.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PaddockGroundMaterial {
    /// Multiplies a tyre's friction. Dry tarmac is 1.
    pub grip: f32,
    /// Rolling resistance, as a share of the wheel's load.
    pub drag: f32,
    /// Comes back in PaddockWheel, and chooses the effects at the tyre.
    pub surface: u16,
}

/// In the world's frame. Either side may be up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PaddockTriangle {
    pub corners: [PaddockVec3; 3],
    pub material: PaddockGroundMaterial,
}

/// The ray to cast for one wheel, in the world's frame. It must not hit the vehicle's own colliders.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PaddockWheelRay {
    /// The hub, with the suspension at rest.
    pub origin: PaddockVec3,
    pub direction: PaddockVec3,
    pub length: f32,
    /// The tyre's, for a cast of a sphere or a cylinder.
    pub radius: f32,
}

/// What a wheel's ray or shape met, in the world's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PaddockWheelHit {
    pub hit: bool,
    pub point: PaddockVec3,
    pub normal: PaddockVec3,
    pub material: PaddockGroundMaterial,
}

/// The ground under the wheels. Give either triangles, with which a tyre meets a kerb exactly, or hits.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct PaddockGround {
    /// All that may lie within paddock_vehicle_get_ground_bounds. More do no harm.
    pub triangles: *const PaddockTriangle,
    pub triangle_count: usize,
    /// One for each wheel.
    pub hits: *const PaddockWheelHit,
    pub hit_count: usize,
}

/// The hardest of the contacts that the body's own colliders had in a step, in the world's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PaddockBodyContact {
    pub point: PaddockVec3,
    /// Towards this body.
    pub normal: PaddockVec3,
    /// Of this body over the other, at the point.
    pub velocity: PaddockVec3,
    /// Of all the contacts together, in newton seconds.
    pub impulse: f32,
}

// The host's triangles are read where they lie.
const _: () = assert!(
    size_of::<PaddockTriangle>() == size_of::<Triangle>()
        && align_of::<PaddockTriangle>() == align_of::<Triangle>()
        && offset_of!(PaddockTriangle, material.grip) == offset_of!(Triangle, material.grip)
        && offset_of!(PaddockTriangle, material.drag) == offset_of!(Triangle, material.drag)
        && offset_of!(PaddockTriangle, material.surface) == offset_of!(Triangle, material.surface)
);

impl PaddockBodyState {
    #[inline]
    pub(crate) fn checked(&self) -> Result<BodyState, Fault> {
        let mut state = BodyState::new(self.transform.into(), self.velocity.into(), self.angular_velocity.into());
        state.asleep = self.asleep;
        check(state.fault()).map(|()| state)
    }
}

impl From<PaddockDriveInput> for DriveInput {
    #[inline]
    fn from(given: PaddockDriveInput) -> Self {
        let PaddockDriveInput { steer, throttle, brake, handbrake, descend, turbo, shift, .. } = given;
        let mut input = Self { steer, throttle, brake, handbrake, descend, turbo, shift, ..Self::default() };
        let aids = &mut input.aids;
        (aids.steering_rate, aids.turn_in, aids.traction) =
            (!given.no_steering_rate, !given.no_turn_in, !given.no_traction);
        (aids.stability, aids.anti_lock) = (!given.no_stability, !given.no_anti_lock);
        aids.automatic =
            (given.gearbox != PaddockGearbox::Fitted as u8).then_some(given.gearbox != PaddockGearbox::Manual as u8);
        input
    }
}

impl From<DriveInput> for PaddockDriveInput {
    fn from(DriveInput { steer, throttle, brake, handbrake, descend, turbo, shift, aids, .. }: DriveInput) -> Self {
        let gearbox = match aids.automatic {
            None => PaddockGearbox::Fitted,
            Some(true) => PaddockGearbox::Automatic,
            Some(false) => PaddockGearbox::Manual,
        };
        Self {
            steer,
            throttle,
            brake,
            handbrake,
            descend,
            turbo,
            shift,
            gearbox: gearbox as u8,
            no_steering_rate: !aids.steering_rate,
            no_turn_in: !aids.turn_in,
            no_traction: !aids.traction,
            no_stability: !aids.stability,
            no_anti_lock: !aids.anti_lock,
        }
    }
}

impl From<GroundMaterial> for PaddockGroundMaterial {
    fn from(GroundMaterial { grip, drag, surface }: GroundMaterial) -> Self {
        Self { grip, drag, surface }
    }
}

impl PaddockVehicle {
    /// SAFETY: the arrays of `ground` must be as [`slice`] needs.
    #[inline]
    unsafe fn on<'a>(
        &'a mut self,
        body: &BodyState,
        ground: &PaddockGround,
    ) -> Result<(&'a mut VehicleInstance, Ground<'a>), Fault> {
        let hits = unsafe { slice(ground.hits, ground.hit_count) }?;
        if hits.is_empty() {
            let triangles = unsafe { slice(ground.triangles.cast(), ground.triangle_count) }?;
            return Ok((&mut self.instance, Ground::Triangles(triangles)));
        }
        let wheels = self.instance.controller().probes(body);
        check((ground.triangle_count > 0).then_some("the ground has both triangles and hits"))?;
        check((hits.len() != wheels.len()).then_some("`hit_count` is not the number of wheels"))?;
        self.contacts.clear();
        self.contacts.extend(wheels.zip(hits).map(|(wheel, hit)| {
            let PaddockGroundMaterial { grip, drag, surface } = hit.hit.then_some(hit.material)?;
            wheel.touch_plane(hit.point.into(), hit.normal.into(), GroundMaterial { grip, drag, surface })
        }));
        Ok((&mut self.instance, Ground::Contacts(&self.contacts)))
    }
}

/// Dry land on Earth, with nothing wrong with the vehicle.
#[unsafe(no_mangle)]
pub extern "C" fn paddock_default_conditions(dt: f32) -> PaddockConditions {
    let Conditions { dt, gravity, power, water_depth, chocked, .. } = Conditions::new(dt);
    PaddockConditions { dt, gravity: gravity.into(), power, water_depth, chocked }
}

/// Dry tarmac.
#[unsafe(no_mangle)]
pub extern "C" fn paddock_default_ground_material() -> PaddockGroundMaterial {
    GroundMaterial::default().into()
}

/// From `map/NAME.json` of a wheeled vehicle. Reset it to its body before the first step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_vehicle_create(json: PaddockBytes) -> Option<Box<PaddockVehicle>> {
    static MADE: AtomicU32 = AtomicU32::new(0);
    create(|| {
        let mut instance = VehicleInstance::new(Arc::new(unsafe { json.load() }?)).map_err(explained)?;
        let mut saved = Vec::new();
        instance.save(&mut saved);
        let vehicle = instance.vehicle();
        let sounds = vehicle.sound.iter().chain(vehicle.sounds.values()).map(String::as_str);
        Ok(PaddockVehicle {
            number: MADE.fetch_add(1, Ordering::Relaxed),
            groups: Names::new(vehicle.model.groups.keys())?,
            seats: Names::new(vehicle.seats.keys())?,
            lamps: Names::new(Lamps::materials(vehicle))?,
            sounds: Names::new(sounds.chain(paddock_vehicle::OneShot::INPUTS))?,
            contacts: Vec::with_capacity(MOST_WHEELS),
            saved,
            instance,
        })
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn paddock_vehicle_destroy(vehicle: Option<Box<PaddockVehicle>>) {
    drop(vehicle);
}

#[unsafe(no_mangle)]
pub extern "C" fn paddock_vehicle_get_info(vehicle: Option<&PaddockVehicle>) -> PaddockVehicleInfo {
    value(|| {
        let PaddockVehicle { instance, saved, .. } = given!(vehicle);
        let (spec, vehicle) = (instance.controller().spec(), instance.vehicle());
        Ok(PaddockVehicleInfo {
            mass: spec.mass,
            centre_of_mass: spec.centre_of_mass.into(),
            inertia: spec.inertia.into(),
            bounds: vehicle.model.bounds.into(),
            wheel_count: vehicle.wheels.len(),
            group_count: vehicle.model.groups.len(),
            seat_count: vehicle.seats.len(),
            lamp_count: Lamps::materials(vehicle).count(),
            snapshot_count: saved.len(),
        })
    })
}

/// The box, in the world's frame, that holds all that the wheels could touch.
#[unsafe(no_mangle)]
pub extern "C" fn paddock_vehicle_get_ground_bounds(
    vehicle: Option<&PaddockVehicle>,
    body: Option<&PaddockBodyState>,
) -> PaddockBounds {
    value(|| Ok(given!(vehicle).instance.controller().ground_bounds(&given!(body).checked()?).into()))
}

/// A ray for each wheel, for an engine that has no triangles to give.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_vehicle_get_wheel_rays(
    vehicle: Option<&PaddockVehicle>,
    body: Option<&PaddockBodyState>,
    rays: *mut PaddockWheelRay,
    capacity: usize,
) -> usize {
    value(|| {
        let body = given!(body).checked()?;
        let all = given!(vehicle).instance.controller().probes(&body).map(|wheel| PaddockWheelRay {
            origin: wheel.hub.into(),
            direction: (-wheel.up).into(),
            length: wheel.ray_length(),
            radius: wheel.radius,
        });
        unsafe { fill(rays, capacity, all) }
    })
}

/// For a body that has just been made or moved. If that is moving, the wheels and the gear are set to match.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_vehicle_reset(
    vehicle: Option<&mut PaddockVehicle>,
    body: Option<&PaddockBodyState>,
    ground: Option<&PaddockGround>,
) -> PaddockResult {
    status(|| {
        let body = given!(body).checked()?;
        unsafe { given!(vehicle).on(&body, given!(ground)) }.map(|(vehicle, ground)| vehicle.reset(&body, ground))
    })
}

/// Before a physics step: gives the `forces` for it, which are zero if the call fails. With a NULL `input` there is no
/// driver, and the vehicle stops and stays stopped.
#[unsafe(no_mangle)]
pub extern "C" fn paddock_vehicle_step(
    vehicle: Option<&mut PaddockVehicle>,
    body: Option<&PaddockBodyState>,
    conditions: Option<&PaddockConditions>,
    input: Option<&PaddockDriveInput>,
    forces: Option<&mut MaybeUninit<PaddockForces>>,
) -> PaddockResult {
    status(|| {
        let forces = given!(forces).write(PaddockForces::default());
        let (body, given) = (given!(body).checked()?, given!(conditions));
        let mut conditions = Conditions::new(given.dt);
        (conditions.gravity, conditions.power) = (given.gravity.into(), given.power);
        (conditions.water_depth, conditions.chocked) = (given.water_depth, given.chocked);
        check(conditions.fault())?;
        let found = given!(vehicle).instance.step(&body, &conditions, input.map(|input| (*input).into()));
        *forces = PaddockForces {
            wake: found.wake,
            set_velocity: found.velocity.or(found.angular_velocity).is_some(),
            velocity: found.velocity.unwrap_or(body.velocity).into(),
            angular_velocity: found.angular_velocity.unwrap_or(body.angular_velocity).into(),
            force: found.force.into(),
            torque: found.torque.into(),
        };
        Ok(())
    })
}

/// After a physics step of `dt`: takes where the body now is and what is under it, and brings the telemetry and the
/// poses up to date. `contact` is NULL if the body touched nothing. It gives impacts and sparks, and keeps a car that
/// hits a wall from vaulting it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_vehicle_update(
    vehicle: Option<&mut PaddockVehicle>,
    body: Option<&PaddockBodyState>,
    ground: Option<&PaddockGround>,
    contact: Option<&PaddockBodyContact>,
    dt: f32,
) -> PaddockResult {
    status(|| {
        check(Conditions::new(dt).fault())?;
        let body = given!(body).checked()?;
        let contact = contact.map(|it| BodyContact {
            point: it.point.into(),
            normal: it.normal.into(),
            velocity: it.velocity.into(),
            impulse: it.impulse,
        });
        let (vehicle, ground) = unsafe { given!(vehicle).on(&body, given!(ground)) }?;
        vehicle.update(&body, ground, contact, dt);
        Ok(())
    })
}

/// Opens a seat's door, if it has one, through the next update. A door that is not held shuts by itself.
#[unsafe(no_mangle)]
pub extern "C" fn paddock_vehicle_hold_door(vehicle: Option<&mut PaddockVehicle>, seat: usize) -> PaddockResult {
    status(|| {
        let vehicle = given!(vehicle);
        vehicle.seats.get(seat).map(|_| vehicle.instance.hold_door(seat))
    })
}

/// Writes all its state, for rollback. The numbers mean something only to this version, and to this vehicle's JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_vehicle_save(
    vehicle: Option<&mut PaddockVehicle>,
    numbers: *mut f32,
    capacity: usize,
) -> usize {
    value(|| {
        let PaddockVehicle { instance, saved, .. } = given!(vehicle);
        instance.save(saved);
        unsafe { fill(numbers, capacity, saved.iter().copied()) }
    })
}

/// Goes back to a save. With the body put back too, the same inputs then give the same forces, bit for bit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn paddock_vehicle_restore(
    vehicle: Option<&mut PaddockVehicle>,
    numbers: *const f32,
    count: usize,
) -> PaddockResult {
    status(|| {
        let PaddockVehicle { instance, saved, .. } = given!(vehicle);
        check((count != saved.len()).then_some("`count` is not this vehicle's `snapshot_count`"))?;
        unsafe { slice(numbers, count) }.map(|numbers| instance.restore(numbers))
    })
}
