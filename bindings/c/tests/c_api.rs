//! The header, the example, and the promises that the header's opening makes.

use std::ffi::CStr;
use std::mem::MaybeUninit;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::ptr::{null, null_mut};

use assert_no_alloc::{AllocDisabler, assert_no_alloc};
use paddock_c::*;
use paddock_robustness::c_api::{DEMO, Files, Game, demo, last_error};

#[global_allocator]
static ALLOCATOR: AllocDisabler = AllocDisabler;

fn here(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn slide() -> PaddockDriveInput {
    PaddockDriveInput { steer: 1.0, handbrake: true, ..Default::default() }
}

#[test]
fn the_header_is_what_the_source_gives() {
    let config = cbindgen::Config::from_file(here("cbindgen.toml")).unwrap();
    let mut text = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src(here("src/lib.rs")).generate().unwrap().write(&mut text);
    if std::env::var_os("PADDOCK_BLESS").is_some() {
        std::fs::write(here("include/paddock.h"), &text).unwrap();
    }
    assert!(std::fs::read(here("include/paddock.h")).unwrap() == text, "run `PADDOCK_BLESS=1 ./dev engines header`");
    run(Command::new("c++")
        .args(["-fsyntax-only", "-Wall", "-Wextra", "-Werror", "-xc++"])
        .arg(here("include/paddock.h")));
}

#[test]
fn the_example_drives_and_writes_its_engine_and_is_clean_under_valgrind() {
    let (folder, libraries) = (tempfile::tempdir().unwrap(), std::env::current_exe().unwrap().with_file_name(""));
    let (program, wav) = (folder.path().join("drive"), folder.path().join("engine.wav"));
    let mut compiler = Command::new("cc");
    compiler
        .args(["-std=c11", "-pedantic", "-Wall", "-Wextra", "-Wconversion", "-fanalyzer", "-Werror", "-I"])
        .arg(here("include"));
    run(compiler
        .arg(here("examples/drive.c"))
        .arg(libraries.join("libpaddock_c.so"))
        .args(["-lm", "-o"])
        .arg(&program));
    let mut valgrind = Command::new("valgrind");
    // What is still reachable at the end is the synthesiser's static tables.
    valgrind
        .args(["--error-exitcode=9", "--leak-check=full", "--errors-for-leak-kinds=definite,indirect,possible"])
        .arg(&program);
    let log = run(valgrind.args([here("../../out/map/car.json"), here("../../out/audio/straight_six.json")]).arg(&wav));

    let speeds: Vec<f32> = log.lines().map(|line| line.split_whitespace().nth(2).unwrap().parse().unwrap()).collect();
    assert!(speeds[0] == 0.0 && speeds[8] > 150.0 && speeds[11] < speeds[8] - 60.0, "{log}");
    let samples: Vec<f32> = hound::WavReader::open(wav).unwrap().into_samples().map(Result::unwrap).collect();
    // In proportion to the mean frequency of each second.
    let pitch = |second: &[f32]| {
        let change: f32 = second.windows(2).map(|pair| (pair[1] - pair[0]) * (pair[1] - pair[0])).sum();
        (change / second.iter().map(|sample| sample * sample).sum::<f32>()).sqrt()
    };
    let pitches: Vec<f32> = samples.chunks(48_000).map(pitch).collect();
    assert!(pitches.len() == 12 && pitches[5] > 2.0 * pitches[0], "{pitches:?}");
}

#[test]
fn no_step_frame_or_audio_callback_allocates() {
    let vehicles = [
        ("map/car", "fx/tyre_smoke", "pose/driving"),
        ("map/motorbike", "fx/skid_marks", "pose/biking"),
        ("map/gyrocopter", "fx/exhaust_flame", "pose/flying"),
    ];
    for (vehicle, effect, pose) in vehicles {
        let mut game =
            Game::new(&Files { vehicle: demo(vehicle), effect: demo(effect), pose: demo(pose), ..*DEMO }).unwrap();
        game.race = paddock_race_clone(Some(&game.race)).unwrap();
        assert_no_alloc(|| {
            // Three laps, and a refusal.
            for step in 0..3000 {
                game.step(PaddockDriveInput {
                    throttle: 1.0,
                    handbrake: step % 200 > 100,
                    descend: step == 9,
                    ..slide()
                });
            }
            assert_eq!(paddock_effect_step(Some(&mut game.effect), f32::NAN), PaddockResult::InvalidArgument);
        });
        let standing = paddock_race_get_standing(Some(&game.race), 0);
        assert!(standing.laps == 3 && (standing.best_lap - 314.16 / 20.0).abs() < 0.01, "{standing:?}");
        assert!(!game.quads.is_empty() && game.samples.iter().any(|sample| *sample != 0.0), "{vehicle}");
    }
}

#[test]
fn bad_data_is_refused_with_its_cause() {
    let car = String::from_utf8(DEMO.vehicle.to_vec()).unwrap();
    let (newer, weightless) =
        (car.replacen("\"version\": 1", "\"version\": 7", 1), car.replace("\"mass\": ", "\"mass\": -"));
    let short_track = String::from_utf8(DEMO.track.to_vec()).unwrap().replace("314.16", "400");
    for (files, cause) in [
        (Files { vehicle: &DEMO.vehicle[..900], ..*DEMO }, "the vehicle's JSON is damaged (EOF while parsing"),
        (Files { vehicle: DEMO.sound, ..*DEMO }, "it holds a paddock/sound, not a paddock/vehicle"),
        (Files { vehicle: newer.as_bytes(), ..*DEMO }, "has format version 7"),
        (Files { vehicle: weightless.as_bytes(), ..*DEMO }, "`mass` must be above zero"),
        (Files { vehicle: demo("map/horse"), ..*DEMO }, "the vehicle is not wheeled"),
        (Files { sound: b"", ..*DEMO }, "the sound's JSON is damaged"),
        (Files { pose: DEMO.rig, ..*DEMO }, "pose 0: the pose's JSON"),
        (Files { glb: &DEMO.glb[..200], ..*DEMO }, "it is no whole GLB"),
        (Files { track: short_track.as_bytes(), ..*DEMO }, "314 m long, and the track's JSON says 400 m"),
    ] {
        let error = Game::new(&files).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_bad_argument_is_refused_with_its_cause_and_gives_no_force() {
    let Game { mut vehicle, voice, mut race, mut rider, body, .. } = Game::new(&DEMO).unwrap();
    let refused = |result, cause: &str| {
        assert!(result == PaddockResult::InvalidArgument && last_error().contains(cause), "{}", last_error())
    };
    let (conditions, mut forces) =
        (paddock_default_conditions(0.01), MaybeUninit::new(PaddockForces { wake: true, ..Default::default() }));
    refused(paddock_vehicle_step(None, Some(&body), Some(&conditions), None, Some(&mut forces)), "`vehicle` is NULL");
    assert_eq!(unsafe { forces.assume_init() }, PaddockForces::default());
    let mut step = |body, conditions| {
        paddock_vehicle_step(Some(&mut vehicle), Some(&body), Some(&conditions), None, Some(&mut forces))
    };
    refused(step(PaddockBodyState::default(), conditions), "not a unit quaternion");
    refused(step(body, paddock_default_conditions(16.0)), "at most 0.1 seconds");
    unsafe {
        let lost = PaddockGround { triangle_count: 3, ..Default::default() };
        refused(paddock_vehicle_update(Some(&mut vehicle), Some(&body), Some(&lost), None, 0.01), "an array is NULL");
        let one_ray = PaddockGround { hits: &PaddockWheelHit::default(), hit_count: 1, ..Default::default() };
        refused(paddock_vehicle_reset(Some(&mut vehicle), Some(&body), Some(&one_ray)), "not the number of wheels");
        refused(paddock_vehicle_restore(Some(&mut vehicle), [0.0; 3].as_ptr(), 3), "`snapshot_count`");
        refused(paddock_voice_set(Some(&voice), c"revs".as_ptr(), 1.0), "no input of that name");
        refused(paddock_voice_set(Some(&voice), null(), 1.0), "a name is NULL");
        refused(paddock_race_step(Some(&mut race), null(), null_mut(), 0, 0.01), "not the number of cars");
        let other = paddock_vehicle_create(DEMO.vehicle.into());
        assert_eq!(paddock_rider_solve(Some(&mut rider), other.as_deref(), false, null_mut(), 0), 0);
        assert_eq!(last_error(), "the rider was made for another vehicle");
    }
    let idle = PaddockDriverDef { pace: 0.0, racing_line: true };
    refused(paddock_race_add_car(Some(&mut race), Some(&vehicle), Some(&body), Some(&idle)), "pace must be above 0");
    assert!(paddock_vehicle_get_group_name(Some(&vehicle), 999).is_null());
}

#[test]
fn the_hands_follow_the_wheel_and_a_slide_smokes_at_the_tyres() {
    let mut game = Game::new(&DEMO).unwrap();
    let name = |joint| unsafe { CStr::from_ptr(paddock_rider_get_joint_name(Some(&game.rider), joint)) };
    let [hand, foot] = [c"hand.l", c"foot.l"].map(|wanted| (0..).find(|joint| name(*joint) == wanted).unwrap());
    game.step(PaddockDriveInput::default());
    let mut groups = [PaddockTransform::default(); 32];
    let count = unsafe { paddock_vehicle_get_group_poses(Some(&game.vehicle), groups.as_mut_ptr(), groups.len()) };
    let group = |at: &usize| unsafe { CStr::from_ptr(paddock_vehicle_get_group_name(Some(&game.vehicle), *at)) };
    let wheel = (0..count).find(|at| group(at) == c"steering_wheel").unwrap();
    assert!(groups[wheel].position.z < -0.02, "the rider has not pulled the wheel out");
    let before = game.joints;
    (0..30).for_each(|_| game.step(slide()));
    let moved =
        |joint: usize| before[joint].m.iter().zip(game.joints[joint].m).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
    assert!(moved(hand) > 0.3 && moved(foot) < 0.1, "{} and {}", moved(hand), moved(foot));

    let car = glam::Vec3::from(game.body.transform.position);
    assert!(
        game.quads.len() > 10 && game.quads.iter().all(|quad| car.distance(quad.vertices[0].position.into()) < 15.0)
    );
    assert_eq!(unsafe { CStr::from_ptr(paddock_vehicle_get_sound_name(Some(&game.vehicle), null())) }, c"straight_six");
}

#[test]
fn a_vehicle_that_has_the_surfaces_lists_their_sounds_and_walls_reverberate() {
    let mut game = Game::new(&DEMO).unwrap();
    let mut held = [PaddockHeldSound::default(); 4];
    let mut count = |game: &mut Game| {
        game.step(PaddockDriveInput::default());
        assert_no_alloc(|| unsafe { paddock_vehicle_get_surface_sounds(Some(&game.vehicle), held.as_mut_ptr(), 4) })
    };
    assert_eq!(count(&mut game), 0);
    let json = str::from_utf8(DEMO.surfaces).unwrap().replace(r#""grip""#, r#""sounds": {"rolling": "hiss"}, "grip""#);
    let surfaces = unsafe { paddock_surfaces_create(json.as_bytes().into()) };
    assert_eq!(paddock_vehicle_set_surfaces(Some(&mut game.vehicle), surfaces.as_deref()), PaddockResult::Ok);
    assert_eq!(count(&mut game), 1);
    assert!(unsafe { CStr::from_ptr(held[0].sound) } == c"hiss" && held[0].speed > 10.0);

    let rays = unsafe { paddock_get_acoustic_rays(null_mut(), 0) };
    let [open, room] = [-1.0, 5.0].map(|hit| unsafe { paddock_get_acoustics(vec![hit; rays].as_ptr(), rays) });
    assert!(open.reverb == 0.0 && open.outdoors == 1.0 && room.reverb > 0.5 && room.decay > 1.0, "{open:?} {room:?}");
    assert_eq!(unsafe { paddock_get_acoustics(null(), 2) }, PaddockAcoustics::default());
    assert!(last_error().contains("acoustic rays"));
}

#[test]
fn one_thread_renders_a_voice_while_another_sets_and_stops_it() {
    let voice = Game::new(&DEMO).unwrap().voice;
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while !paddock_voice_is_finished(Some(&voice)) {
                assert_eq!(
                    unsafe { paddock_voice_render(Some(&voice), [0.0; 128].as_mut_ptr(), 128) },
                    PaddockResult::Ok
                );
            }
        });
        let set = |rpm: u16| unsafe { paddock_voice_set(Some(&voice), c"rpm".as_ptr(), rpm.into()) };
        let all_taken = (0..50_000).all(|rpm| set(rpm) == PaddockResult::Ok);
        assert!(paddock_voice_stop(Some(&voice)) == PaddockResult::Ok && all_taken);
    });
}

#[test]
fn a_lap_becomes_a_best_time_whose_ghost_runs_in_a_later_game() {
    let laps = |saved: &[u8], steps: usize| {
        let (mut game, mut bests) = (Game::new(&DEMO).unwrap(), 0);
        let mut trial = unsafe { paddock_time_trial_create(saved.into()) }.unwrap();
        for _ in 0..steps {
            game.step(PaddockDriveInput::default());
            let (race, body) = (Some(&*game.race), Some(&game.body));
            bests += u8::from(unsafe { paddock_time_trial_follow(Some(&mut trial), race, 0, c"car".as_ptr(), body) });
        }
        let mut json = vec![0; unsafe { paddock_time_trial_save(Some(&trial), null_mut(), 0) }];
        unsafe { paddock_time_trial_save(Some(&trial), json.as_mut_ptr(), json.len()) };
        (bests, paddock_time_trial_get_ghost(Some(&trial)), game.body.transform.position, json)
    };
    // The car is carried round a ring of 314 m at 20 m/s, and is on its way before the countdown ends.
    let (bests, ghost, _, saved) = laps(&[], 2400);
    assert!(bests > 0 && (ghost.best_time - 15.7).abs() < 3.1, "{ghost:?}");
    let (_, later, car, _) = laps(&saved, 1400);
    assert!(later.is_running && (later.best_time - ghost.best_time).abs() < 0.05, "{later:?}");
    let apart = glam::Vec3::from(later.transform.position).distance(car.into());
    assert!(
        apart < 65.0 && (glam::Vec3::from(later.transform.position).distance(glam::Vec3::X * 50.0) - 50.0).abs() < 0.1
    );
    assert!(unsafe { paddock_time_trial_create(b"{"[..].into()) }.is_none() && !last_error().is_empty());
}
