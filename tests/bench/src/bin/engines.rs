//! What the bindings cost: a car through the C API against the same through Rust, and the synthesiser as WebAssembly
//! against native.

use std::hint::black_box;
use std::mem::MaybeUninit;
use std::process::{Command, ExitCode};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::{Quat, Vec3};
use paddock_bench::{Targets, cpu_seconds, output, root};
use paddock_c::*;
use paddock_formats::Baked;
use paddock_formats::sound::Sound;
use paddock_formats::vehicle::Vehicle;
use paddock_sim::STEP;
use paddock_sim::proving_ground::Pad;
use paddock_synth::Voice;
use paddock_vehicle::road_test::Host;
use paddock_vehicle::{BodyState, Conditions, DriveInput, Ground, Triangle, VehicleInstance};

/// They take turns, so that a busy spell on the machine falls on both alike.
const RUNS: usize = 40;
const SOUND_RUNS: usize = 5;
const SOUND_SECONDS: usize = 60;
/// Frames in a call of an audio worklet.
const QUANTUM: usize = 128;

/// Seconds for a step and an update, through Rust and through C. No physics is timed, as it would hide the difference:
/// both are given a recorded slalom.
fn car() -> Result<[f64; 2]> {
    let json = std::fs::read(root().join("out/map/car.json"))?;
    let vehicle = Arc::new(Vehicle::from_bytes(&json)?);
    let mut pad = Pad::start(&vehicle, Vec3::ZERO, 0.0, STEP).context("the car is not wheeled")?;
    let record = |step: u16| {
        let steer = (Quat::from_rotation_y(f32::from(step) * STEP) * Vec3::Z).x;
        let (input, before) = (DriveInput { steer, throttle: 0.3, ..DriveInput::default() }, pad.body());
        pad.advance(input);
        (before, input, pad.body())
    };
    let drive: Vec<_> = (0..3600).map(record).collect();
    let corners = [Vec3::new(-4e4, 0.0, -4e4), Vec3::new(0.0, 0.0, 4e4), Vec3::new(4e4, 0.0, -4e4)];

    let (mut own, floor, conditions) =
        (VehicleInstance::new(vehicle)?, [Triangle { corners, material: Default::default() }], Conditions::new(STEP));
    let mut through_rust = || {
        own.reset(&drive[0].0, Ground::Triangles(&floor));
        drive.iter().fold(Vec3::ZERO, |sum, (before, input, after)| {
            let forces = own.step(before, &conditions, Some(*input));
            own.update(after, Ground::Triangles(&floor), None, STEP);
            sum + black_box(forces).force
        })
    };

    let state = |body: &BodyState| PaddockBodyState {
        transform: body.transform.into(),
        velocity: body.velocity.into(),
        angular_velocity: body.angular_velocity.into(),
        asleep: body.asleep,
    };
    let given: Vec<_> =
        drive.iter().map(|(before, input, after)| (state(before), (*input).into(), state(after))).collect();
    let floor = PaddockTriangle { corners: corners.map(Into::into), material: paddock_default_ground_material() };
    let (ground, conditions) = (
        PaddockGround { triangles: &floor, triangle_count: 1, ..Default::default() },
        paddock_default_conditions(STEP),
    );
    // Called through pointers, as a library's functions are, so that nothing is inlined.
    let step = black_box(
        paddock_vehicle_step as extern "C" fn(Option<&mut _>, Option<&_>, Option<&_>, Option<&_>, Option<&mut _>) -> _,
    );
    let update = black_box(
        paddock_vehicle_update as unsafe extern "C" fn(Option<&mut _>, Option<&_>, Option<&_>, Option<&_>, _) -> _,
    );
    // SAFETY, of each block: the bytes and the ground's one triangle outlive the calls, and a step writes its forces.
    let mut car = unsafe { paddock_vehicle_create(json[..].into()) }.context("the C API refused the car")?;
    let mut through_c = || unsafe {
        paddock_vehicle_reset(Some(&mut *car), Some(&given[0].0), Some(&ground));
        given.iter().fold(Vec3::ZERO, |sum, (before, input, after)| {
            let mut forces = MaybeUninit::<PaddockForces>::uninit();
            step(Some(&mut *car), Some(before), Some(&conditions), Some(input), Some(&mut forces));
            update(Some(&mut *car), Some(after), Some(&ground), None, STEP);
            sum + Vec3::from(forces.assume_init().force)
        })
    };
    ensure!(through_rust() == through_c(), "the two did different work");
    let turn = |_| [cpu_seconds(1, || _ = through_rust()), cpu_seconds(1, || _ = through_c())];
    Ok((0..RUNS).map(turn).fold([f64::MAX; 2], least).map(|seconds| seconds / drive.len() as f64))
}

fn least(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    [a[0].min(b[0]), a[1].min(b[1])]
}

/// CPU seconds for a sweep of the revs, natively and in Node.
fn sweep(name: &str, package: &std::path::Path) -> Result<[f64; 2]> {
    let file = root().join(format!("out/audio/{name}.json"));
    let mut voice = Voice::new(&Sound::from_bytes(&std::fs::read(&file)?)?, 48_000)?;
    let [rpm, throttle] = ["rpm", "throttle"].map(|input| voice.input(input).unwrap_or(usize::MAX));
    let mut native = || {
        for second in 0..SOUND_SECONDS {
            voice.set(rpm, (1000 + 100 * second) as f32);
            voice.set(throttle, (second % 2) as f32);
            (0..48_000 / QUANTUM).for_each(|_| voice.render(black_box(&mut [0.0; QUANTUM])));
        }
    };
    let mut node = Command::new("node");
    node.arg(root().join("tests/peers/web_synth.mjs")).arg(package).arg(file).arg(SOUND_SECONDS.to_string());
    (0..SOUND_RUNS).try_fold([f64::MAX; 2], |best, _| {
        Ok(least(best, [cpu_seconds(1, &mut native), output(&mut node)?.trim().parse()?]))
    })
}

fn main() -> Result<ExitCode> {
    let (mut targets, [rust, c]) = (Targets::default(), car()?);
    println!("a step: {:.2} microseconds through Rust, and {:.2} through C", rust * 1e6, c * 1e6);
    targets.at_most("a car through C against Rust", c / rust, 1.1);

    let package = std::env::current_exe()?.with_file_name("../browser/paddock-web");
    for name in ["v8", "six"] {
        let [native, node] = sweep(name, &package)?.map(|seconds| SOUND_SECONDS as f64 / seconds);
        println!("{name}: {native:.0} times real time natively, and {node:.0} in Node");
        targets.at_least(&format!("{name} as WebAssembly against native"), node / native, 0.5);
    }
    let zipped = Command::new("gzip").arg("--stdout").arg(package.join("paddock.wasm")).output()?;
    ensure!(zipped.status.success(), "gzip failed");
    targets.at_most("the gzipped .wasm, MB", zipped.stdout.len() as f64 / 1e6, 1.5);
    Ok(targets.exit_code())
}
