//! The npm package, installed from its tarball in an empty folder.

use std::process::Command;

use paddock_formats::Out;
use paddock_formats::collision::Collision;
use paddock_formats::sound::Sound;
use paddock_sim::proving_ground::{Pad, RoadTest};
use paddock_sim::{DriveInput, Request, STEP, World};
use paddock_synth::Voice;
use serde_json::{Value, json};

use crate::support::{Sandbox, demo, root, run};
use crate::{assets, browser_folder};

/// Runs `tests/checks/web_package.mjs` there on a `job`, and gives what it prints.
fn installed(job: &Value) -> (Value, Sandbox) {
    let folder = Sandbox::new();
    folder.write("package.json", r#"{"type": "module"}"#);
    folder.write("job.json", job.to_string());
    folder.write("use.mjs", std::fs::read(root().join("tests/checks/web_package.mjs")).unwrap());
    let tarball = browser_folder().join(concat!("paddock-web-", env!("CARGO_PKG_VERSION"), ".tgz"));
    run(Command::new("npm").current_dir(folder.dir()).args(["install", "--offline", "--no-audit"]).arg(tarball));
    let printed = run(Command::new("node").current_dir(folder.dir()).arg("use.mjs").arg(assets()));
    (serde_json::from_str(&printed).unwrap(), folder)
}

#[test]
fn the_same_inputs_give_the_same_state_hash_as_natively() {
    let keys = |steer, throttle, brake| DriveInput { steer, throttle, brake, ..DriveInput::default() };
    // From the grid among the AI, into the rail, and back.
    let script = [
        (330, keys(0.0, 0.0, 0.0)),
        (240, DriveInput { turbo: true, ..keys(0.02, 1.0, 0.0) }),
        (60, DriveInput { handbrake: true, ..keys(-1.0, 1.0, 0.0) }),
        (300, keys(0.3, 0.7, 0.0)),
        (900, keys(-0.4, 0.0, 1.0)),
    ];
    let vehicles = ["car", "motorbike", "gyrocopter"];
    let out = Out::open(demo()).unwrap();
    let native = vehicles.map(|vehicle| {
        let (level, collision) = (out.load("demo").unwrap(), Collision::load(&out, "demo").unwrap());
        let (mut world, player) = World::from_level(&out, &level, &collision, STEP).unwrap();
        let seat = world.mount_named(vehicle).unwrap().id().seat(0);
        world.seat_at_once(player, seat).unwrap();
        world.request(player, Request::Race).unwrap();
        script.map(|(steps, input)| {
            for _ in 0..steps {
                world.drive(player, input).unwrap();
                world.step();
            }
            format!("{:016x}", world.state_hash())
        })
    });
    let (report, _) = installed(&json!({ "drive": { "vehicles": vehicles, "script": script } }));
    assert_eq!(report["hashes"], json!(native));
    assert!(report["fastest"].as_f64().unwrap() > 25.0, "{report}");
}

#[test]
fn every_sound_has_the_same_samples_as_natively() {
    let out = Out::open(demo()).unwrap();
    let changes = [
        json!({"rpm": 1500, "throttle": 1, "speed": 20, "skid": 0.5}),
        json!({"rpm": 5200, "shift": 1}),
        json!({"throttle": 0}),
    ];
    let (names, frames) = (out.names::<Sound>(), 16_000);
    let (_, folder) = installed(&json!({ "render": { "sounds": names, "changes": changes, "frames": frames } }));
    assert!(names.len() > 10);
    for name in names {
        let (mut voice, mut native) =
            (Voice::new(&Sound::load(&out, &name).unwrap(), 48_000).unwrap(), vec![0.0; 3 * frames]);
        for (inputs, samples) in changes.iter().zip(native.chunks_mut(frames)) {
            for (input, value) in inputs.as_object().unwrap() {
                voice.input(input).inspect(|input| voice.set(*input, value.as_f64().unwrap() as f32));
            }
            voice.render(samples);
        }
        let rendered = std::fs::read(folder.dir().join(format!("{name}.raw"))).unwrap();
        assert!(native.iter().any(|sample| *sample != 0.0), "{name} is silent");
        assert!(rendered.into_iter().eq(native.into_iter().flat_map(f32::to_le_bytes)), "{name} differs");
    }
}

#[test]
fn a_page_with_physics_of_its_own_drives_a_car_and_its_types_check() {
    let (report, folder) = installed(&json!({ "host": true }));
    let proven = RoadTest::run::<Pad>(&Out::open(demo()).unwrap().load("car").unwrap(), STEP).unwrap();
    let ratio = report["zeroTo100"].as_f64().unwrap() as f32 / proven.zero_to_100_kmh_s.unwrap();
    assert!((0.98..1.02).contains(&ratio), "{report}");

    let mut checker = Command::new(root().join("tests/node_modules/.bin/tsc"));
    checker.args([
        "--checkJs",
        "--noEmit",
        "--strict",
        "--module",
        "nodenext",
        "--target",
        "es2022",
        "--types",
        "node",
        "--typeRoots",
    ]);
    run(checker.arg(root().join("tests/node_modules/@types")).arg("use.mjs").current_dir(folder.dir()));
}
