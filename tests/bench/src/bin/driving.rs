//! A race of many AI cars against real time, and one car against rapier's ray-cast vehicle.

use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use glam::{Quat, Vec3};
use paddock_bench::{Targets, cpu_seconds, output, program, root};
use paddock_formats::Out;
use paddock_formats::bulk::Bulk;
use paddock_formats::collision::{Collision, Shape};
use paddock_formats::level::Line;
use paddock_formats::motion::{Motion, Wheeled};
use paddock_formats::track::{Course, Track};
use paddock_formats::vehicle::Vehicle;
use paddock_sim::proving_ground::Pad;
use paddock_sim::{DriveInput, Entry, STEP, World};
use rapier3d::control::{DynamicRayCastVehicleController, WheelTuning};
use rapier3d::prelude::*;

const TRACK: &str = "long_circuit";
/// Seconds of each race that are timed, once the field has had this many to get going.
const TIMED: f32 = 20.0;
const WARM_UP: f32 = 25.0;
/// The cars of the comparison with rapier, and their speed in m/s.
const COMPARED: usize = 100;
const CRUISE: f32 = 22.0;

struct Scene {
    track: Track,
    course: Course,
    collision: Collision,
    car: Arc<Vehicle>,
}

/// The circuit is `scale` times its usual length.
fn scene(scale: u32) -> Result<Scene> {
    let dir = tempfile::tempdir()?;
    let recipes = dir.path().join("recipes");
    std::fs::create_dir(&recipes)?;
    std::fs::copy(root().join(format!("tests/driving/{TRACK}.yaml")), recipes.join(format!("{TRACK}.yaml")))?;
    std::fs::write(recipes.join("racer.yaml"), "kind: vehicle\nextends: builtin:car\n")?;
    let flags = ["map", "--set", &format!("{TRACK}.stretch={scale}"), "--recipes"];
    output(program("paddock")?.args(flags).arg(recipes).arg("--out").arg(dir.path().join("out")))?;
    let out = Out::open(dir.path().join("out"))?;
    let (track, glb): (Track, _) = (out.load(TRACK)?, out.bytes(&format!("map/{TRACK}.glb"))?);
    let course = Bulk::read(&glb).and_then(|bulk| Course::new(bulk.array(Course::BULK_NAME)?, track.closed));
    Ok(Scene {
        track,
        course: course.map_err(anyhow::Error::msg)?,
        collision: Collision::from_glb(&glb).map_err(anyhow::Error::msg)?,
        car: Arc::new(out.load("racer")?),
    })
}

fn steps(seconds: f32) -> std::ops::Range<usize> {
    0..(seconds / STEP) as usize
}

/// Seconds for each second of a race, with drivers, riders and standings, and the hash of where it ends. On one thread
/// they are that thread's CPU seconds, and on more they are by the clock.
fn race(scene: &Scene, cars: usize, threads: usize) -> Result<(f64, u64)> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build()?.install(|| race_here(scene, cars, threads))
}

fn race_here(scene: &Scene, cars: usize, threads: usize) -> Result<(f64, u64)> {
    let entry = |index: usize| Entry {
        name: format!("racer_{index}"),
        asset: String::new(),
        rig: String::new(),
        vehicle: scene.car.clone(),
        line: Line::Racing,
        pace: 0.82 + 0.02 * (index % 5) as f32,
    };
    let mut world = World::new(STEP, &scene.collision, &scene.track.surfaces);
    world.start_race(&scene.track, scene.course.clone(), 0, &(0..cars).map(entry).collect::<Vec<_>>())?;
    steps(WARM_UP).for_each(|_| world.step());
    let started = Instant::now();
    let cpu = cpu_seconds(1, || steps(TIMED).for_each(|_| world.step()));
    let cost = if threads == 1 { cpu } else { started.elapsed().as_secs_f64() } / f64::from(TIMED);
    let speed = world.mounts().map(|mount| mount.telemetry().speed).sum::<f32>() / cars as f32;
    let resets: u32 = world.race().context("no race")?.standings().iter().map(|it| it.resets).sum();
    let each = cost * f64::from(STEP) / cars as f64 * 1e6;
    println!(
        "{cars} cars on {threads}: {each:.1} µs a car and step, at a mean {:.0} km/h, {resets} resets",
        speed * 3.6
    );
    ensure!(speed > 15.0, "the field is not racing");
    Ok((cost, world.state_hash()))
}

/// What the comparison's driver reads, and what it does: steer as a curvature, and press from -1 to 1.
trait Fleet {
    fn state(&self, car: usize) -> (Vec3, Quat, Vec3);
    fn step(&mut self, controls: &[(f32, f32)]);
}

struct Ours {
    pad: Pad,
    spec: Wheeled,
    tightest: f32,
    inputs: Vec<DriveInput>,
}

impl Fleet for Ours {
    fn state(&self, car: usize) -> (Vec3, Quat, Vec3) {
        let now = self.pad.read(car);
        (now.position, now.rotation, now.velocity)
    }

    fn step(&mut self, controls: &[(f32, f32)]) {
        let full = self.tightest * self.spec.steering.by_speed.at(CRUISE);
        let input = |&(curvature, throttle): &(f32, f32)| DriveInput {
            steer: curvature / full,
            throttle,
            ..DriveInput::default()
        };
        self.inputs.clear();
        self.inputs.extend(controls.iter().map(input));
        self.pad.step(&self.inputs);
    }
}

struct Peer {
    world: PhysicsWorld,
    cars: Vec<DynamicRayCastVehicleController>,
    wheelbase: f32,
}

fn collider(shape: &Shape) -> Option<ColliderBuilder> {
    Some(match shape {
        Shape::Box { centre, size, rotation } => ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0)
            .position(Pose::from_parts(*centre, *rotation)),
        Shape::Sphere { centre, radius } => ColliderBuilder::ball(*radius).translation(*centre),
        Shape::Capsule { from, to, radius } | Shape::Cylinder { from, to, radius } => {
            ColliderBuilder::capsule_from_endpoints(*from, *to, *radius)
        }
        Shape::Hull { points } => ColliderBuilder::convex_hull(points)?,
    })
}

impl Peer {
    fn new(scene: &Scene, spec: &Wheeled, places: &[(Vec3, Quat)]) -> Result<Self> {
        let mut world = PhysicsWorld::new();
        world.integration_parameters.dt = STEP;
        for mesh in &scene.collision.meshes {
            let (positions, triangles) = (mesh.positions.clone(), mesh.triangles.clone());
            world.insert_collider(
                ColliderBuilder::trimesh_with_flags(positions, triangles, TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED)?,
                None,
            );
        }
        for solid in scene.collision.solids.iter().filter_map(|solid| collider(&solid.shape)) {
            world.insert_collider(solid, None);
        }
        // Its rates are for each kilogram of the body. These are the same springs and dampers.
        let corner = &spec.corners[0];
        let tuning = WheelTuning {
            suspension_stiffness: corner.suspension.spring / spec.mass,
            suspension_compression: corner.suspension.bump_damper / spec.mass,
            suspension_damping: corner.suspension.rebound_damper / spec.mass,
            max_suspension_force: 10.0 * corner.load,
            ..WheelTuning::default()
        };
        let (mut cars, sag) = (Vec::new(), corner.load / corner.suspension.spring);
        for &(position, rotation) in places {
            let body = RigidBodyBuilder::dynamic()
                .pose(Pose::from_parts(position, rotation))
                .linvel(rotation * Vec3::Z * CRUISE);
            let body = world.insert_body(body.additional_mass_properties(MassProperties::new(
                spec.centre_of_mass,
                spec.mass,
                spec.inertia,
            )));
            for part in scene.car.model.colliders.values().filter_map(|it| collider(&it.shape)) {
                world.insert_collider(part.density(0.0), Some(body));
            }
            let mut car = DynamicRayCastVehicleController::new(body);
            car.index_forward_axis = 2;
            for wheel in scene.car.wheels.values() {
                car.add_wheel(
                    wheel.hub + Vec3::Y * wheel.bump,
                    Vec3::NEG_Y,
                    Vec3::NEG_X,
                    wheel.bump + sag,
                    wheel.radius,
                    &tuning,
                );
            }
            cars.push(car);
        }
        world.step();
        Ok(Self { world, cars, wheelbase: 2.0 * scene.car.wheels[0].hub.z.abs() })
    }
}

impl Fleet for Peer {
    fn state(&self, car: usize) -> (Vec3, Quat, Vec3) {
        let body = &self.world.bodies[self.cars[car].chassis];
        (body.translation(), *body.rotation(), body.linvel())
    }

    fn step(&mut self, controls: &[(f32, f32)]) {
        let PhysicsWorld { broad_phase, narrow_phase, bodies, colliders, .. } = &mut self.world;
        for (car, (curvature, throttle)) in self.cars.iter_mut().zip(controls) {
            for wheel in car.wheels_mut() {
                let is_front = wheel.chassis_connection_point_cs.z > 0.0;
                (wheel.steering, wheel.engine_force) =
                    if is_front { (curvature * self.wheelbase, 0.0) } else { (0.0, throttle * 5000.0) };
            }
            let filter = QueryFilter::exclude_dynamic();
            car.update_vehicle(
                STEP,
                broad_phase.as_query_pipeline_mut(narrow_phase.query_dispatcher(), bodies, colliders, filter),
            );
        }
        self.world.step();
    }
}

/// CPU seconds for each car and step, with all following the centreline. The driver is not timed.
fn cruise(fleet: &mut dyn Fleet, course: &Course) -> Result<f64> {
    let mut distances: Vec<f32> = (0..COMPARED).map(|car| course.find(fleet.state(car).0).distance).collect();
    let mut cost = 0.0;
    for step in steps(TIMED) {
        let mut controls = Vec::new();
        for (car, distance) in distances.iter_mut().enumerate() {
            let (position, rotation, velocity) = fleet.state(car);
            let place = course.follow(position, *distance);
            let cruising = place.offset.abs() < 5.0 && velocity.length() > 0.7 * CRUISE;
            ensure!(cruising, "car {car} left the road or stopped at step {step}");
            *distance = place.distance;
            let target = rotation.inverse() * (course.at(place.distance + 14.0).position - position);
            controls
                .push((2.0 * target.x / target.length_squared(), (0.2 * (CRUISE - velocity.length())).clamp(0.0, 1.0)));
        }
        cost += cpu_seconds(1, || fleet.step(&controls));
    }
    Ok(cost / (steps(TIMED).len() * COMPARED) as f64)
}

fn against_rapier(scene: &Scene) -> Result<f64> {
    let Motion::Wheeled(spec) = &scene.car.motion else { bail!("the car is not wheeled") };
    let place = |car: usize| {
        let at = scene.course.at(scene.course.length() * car as f32 / COMPARED as f32);
        (at.position + Vec3::Y * 0.05, Quat::from_rotation_y(at.heading()) * Quat::from_rotation_x(-at.forward.y))
    };
    let places: Vec<(Vec3, Quat)> = (0..COMPARED).map(place).collect();
    let mut pad = Pad::new(STEP, &scene.collision, &scene.track.surfaces);
    for &(position, rotation) in &places {
        pad.add(&scene.car, position, rotation, CRUISE);
    }
    let mut ours =
        Ours { pad, spec: (**spec).clone(), tightest: spec.turning(&scene.car.wheels).curvature, inputs: Vec::new() };
    let ours = cruise(&mut ours, &scene.course).context("Paddock's cars")?;
    let peer = cruise(&mut Peer::new(scene, spec, &places)?, &scene.course).context("rapier's cars")?;
    println!("a car and step: Paddock {:.1} µs, rapier's ray-cast vehicle {:.1} µs", ours * 1e6, peer * 1e6);
    Ok(ours / peer)
}

fn main() -> Result<ExitCode> {
    let (scene, longer, mut targets) = (scene(1)?, scene(4)?, Targets::default());
    targets.at_most("a car's cost over rapier's", against_rapier(&scene)?, 2.0);
    let (few, many) = (race(&scene, 25, 1)?.0 / 25.0, race(&scene, 250, 1)?.0 / 250.0);
    targets.at_most("a car's cost among 250 over its cost among 25", many / few, 1.5);
    targets.at_least("256 AI cars on one core, in times real time", 1.0 / race(&scene, 256, 1)?.0, 1.0);
    let [(_, hash), (cost, parallel_hash)] = [race(&longer, 1024, 1)?, race(&longer, 1024, 2)?];
    ensure!(hash == parallel_hash, "one thread and two gave different races");
    targets.at_least("1,024 AI cars on two cores, in times real time", 1.0 / cost, 1.0);
    Ok(targets.exit_code())
}
