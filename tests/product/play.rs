//! The play scripts in `tests/play`, played by the command.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use realfft::RealFftPlanner;

use crate::support::{Sandbox, demo, fails, files_under, paddock, root, run};

/// The recipes in `tests/play/recipes`, with the demo's for them to use.
static YARD: LazyLock<PathBuf> = LazyLock::new(|| {
    let (project, out) = (Sandbox::new(), Path::new(env!("CARGO_TARGET_TMPDIR")).join("yard"));
    for folder in ["vehicles", "sounds", "rigs", "poses", "effects"] {
        project.copy_in(&root().join("recipes").join(folder), &format!("recipes/{folder}"));
    }
    project.copy_in(&root().join("tests/play/recipes"), "recipes");
    run(paddock().args(["build", "--recipes"]).arg(project.dir().join("recipes")).arg("--out").arg(&out));
    out
});

/// Its shots land in `sandbox`.
fn play(sandbox: &Sandbox, out: &Path, script: &Path) -> Command {
    let mut command = sandbox.paddock();
    command.args(["play", "--headless", "--quality", "low", "--size", "320x180", "--out"]).arg(out);
    command.arg("--script").arg(script);
    command
}

/// Plays a script that must pass, and checks that each `shot` in it left a picture of something.
fn passes(out: &Path, script: &str) {
    let (sandbox, script) = (Sandbox::new(), root().join("tests/play").join(script));
    run(&mut play(&sandbox, out, &script));
    let shots = std::fs::read_to_string(script).unwrap().lines().filter(|line| line.starts_with("shot ")).count();
    let pictures = files_under(sandbox.dir());
    assert_eq!(pictures.len(), shots);
    for file in pictures {
        let picture = image::open(sandbox.dir().join(&file)).unwrap().to_rgb8();
        let colours: std::collections::BTreeSet<_> = picture.pixels().map(|pixel| pixel.0).collect();
        assert!(colours.len() > 500, "{file} has only {} colours", colours.len());
    }
}

macro_rules! scripts {
    ($($test:ident: $out:expr, $script:literal;)*) => {$(
        #[test]
        fn $test() {
            passes($out, $script);
        }
    )*};
}

scripts! {
    draw_seats_and_dump_show_where_a_rider_fits: demo(), "stations/1-draw-seats.play";
    the_door_swings_and_shuts_behind_the_rider: demo(), "stations/2-door.play";
    the_steering_wheel_turns_with_the_tyres: demo(), "stations/3-steering-wheel.play";
    blocked_doors_are_not_offered_until_the_car_moves: demo(), "stations/4-blocked-doors.play";
    the_exit_from_the_low_garage_falls_back: demo(), "stations/5-low-garage.play";
    a_shuffle_changes_seats_in_one_step: demo(), "stations/6-shuffle.play";
    the_turrets_rider_turns_with_its_head: demo(), "stations/7-turret.play";
    the_horse_carries_two_riders_on_a_bobbing_saddle: demo(), "stations/8-horse.play";
    pole_is_cleared_and_its_car_waits_for_the_start: demo(), "start.play";
    dust_sparks_and_flame_come_on_their_occasions: demo(), "effects.play";
    both_cameras_follow_the_rider: demo(), "cameras.play";
    keys_pad_pause_and_console_work: demo(), "controls.play";
    the_motorbike_leans_hops_and_rights_itself: demo(), "garage/motorbike.play";
    the_bicycle_is_pedalled: demo(), "garage/bicycle.play";
    the_gyrocopter_takes_off_meets_its_ceiling_and_lands: demo(), "garage/gyrocopter.play";
    the_hover_bike_floats_climbs_and_stops_at_a_wall: demo(), "garage/hover-bike.play";
    the_pond_slows_a_car: demo(), "garage/pond.play";
    the_lift_carries_a_car_a_hover_bike_and_a_walker: demo(), "garage/lift.play";
    the_menu_lists_what_applies_and_stops_the_drive_input: demo(), "garage/menu.play";
    fuel_runs_out_and_a_can_refills_it: demo(), "garage/fuel.play";
    a_kit_repairs_a_crash: demo(), "garage/repair.play";
    a_store_holds_what_it_has_room_for: demo(), "garage/storage.play";
    a_vehicle_is_picked_up_and_placed_where_it_fits: demo(), "garage/placing.play";
    with_no_fallback_the_low_garage_refuses: &YARD, "no-fallback.play";
    a_new_seat_on_a_moving_part_needs_only_a_recipe: &YARD, "roundabout.play";
}

/// The pictures with these names, from a script that must pass.
fn pictures<const N: usize>(script: &str, names: [&str; N]) -> [image::RgbImage; N] {
    let sandbox = Sandbox::new();
    run(&mut play(&sandbox, demo(), &root().join("tests/play").join(script)));
    names.map(|name| image::open(sandbox.dir().join(format!("{name}.png"))).unwrap().to_rgb8())
}

#[test]
fn the_picker_changes_paint_and_nothing_else() {
    let [before, after] = pictures("garage/paint.play", ["unpainted", "painted"]);
    let pairs = before.pixels().zip(after.pixels());
    let changed: Vec<_> = pairs.filter(|(old, new)| old[0].abs_diff(new[0]) > 50).map(|(old, _)| old).collect();
    // The car was green. Its glass, its lamps and its wheels were not.
    let others = changed.iter().filter(|old| old[1] <= old[0].max(old[2])).count();
    assert!(changed.len() > 1000 && others * 50 < changed.len(), "{} changed, {others} not paint", changed.len());
}

#[test]
fn headlights_light_what_is_ahead_and_not_what_is_behind() {
    let [off, on] = pictures("garage/lights.play", ["lights-off", "lights-on"]);
    let brighter = |rows: std::ops::Range<u32>| {
        let all = off.enumerate_pixels().filter(|(_, y, _)| rows.contains(y));
        all.filter(|(x, y, dark)| on.get_pixel(*x, *y)[1].saturating_sub(dark[1]) > 40).count()
    };
    assert!(brighter(0..100) > 500 && brighter(150..180) == 0, "{}, {}", brighter(0..100), brighter(150..180));
}

#[test]
fn the_manual_shows_the_roundabout_that_is_tested() {
    let read = |file: &str| std::fs::read_to_string(root().join(file)).unwrap();
    assert!(read("docs/mounting.md").contains(&read("tests/play/recipes/roundabout.yaml")));
}

/// The loudest frequency from 20 to 1,000 Hz in `samples`, at 48 kHz.
pub(crate) fn loudest_frequency(samples: &[f32]) -> f32 {
    const PADDED: usize = 1 << 18;
    let hann = |index: usize| 1.0 - libm::cosf(std::f32::consts::TAU * index as f32 / samples.len() as f32);
    let mut signal: Vec<f32> = samples.iter().enumerate().map(|(index, sample)| sample * hann(index)).collect();
    signal.resize(PADDED, 0.0);
    let transform = RealFftPlanner::<f32>::new().plan_fft_forward(PADDED);
    let mut spectrum = transform.make_output_vec();
    transform.process(&mut signal, &mut spectrum).unwrap();
    let bins =
        spectrum.iter().enumerate().map(|(bin, value)| (bin as f32 * 48_000.0 / PADDED as f32, value.norm_sqr()));
    bins.filter(|(hertz, _)| (20.0..1000.0).contains(hertz)).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
}

#[test]
fn the_spine_walks_drives_slides_and_gets_out_with_the_engine_following_the_revs() {
    let sandbox = Sandbox::new();
    let printed = run(play(&sandbox, demo(), &root().join("tests/play/spine.play")).args(["--wav", "heard.wav"]));

    let mut wav = hound::WavReader::open(sandbox.dir().join("heard.wav")).unwrap();
    assert_eq!((wav.spec().sample_rate, wav.spec().channels), (48_000, 2));
    let stereo: Vec<f32> = match wav.spec().sample_format {
        hound::SampleFormat::Float => wav.samples().map(Result::unwrap).collect(),
        hound::SampleFormat::Int => wav.samples::<i32>().map(|sample| sample.unwrap() as f32).collect(),
    };
    let heard: Vec<f32> = stereo.chunks(2).map(|pair| pair[0] + pair[1]).collect();
    let numbers: Vec<f32> = printed.lines().filter_map(|line| line.split_once(" = ")?.1.parse().ok()).collect();
    let moments: Vec<&[f32]> = numbers.chunks(2).collect();
    assert!(moments.len() == 2 && moments[1][1] > 2.0 * moments[0][1], "the revs must differ: {printed}");
    for moment in moments {
        let (middle, rpm) = ((moment[0] * 48_000.0) as usize, moment[1]);
        // A six fires three times a revolution.
        let (firing, loudest) = (rpm / 60.0 * 3.0, loudest_frequency(&heard[middle - 9600..middle + 9600]));
        assert!((loudest / firing - 1.0).abs() < 0.03, "at {rpm} rpm the loudest is {loudest} Hz, not {firing}");
    }

    // From overhead, the same patch of paving before and after the slide: only rubber can have darkened it.
    let [clean, marked, sliding] = ["clean", "marked", "slide"]
        .map(|name| image::open(sandbox.dir().join(format!("spine-{name}.png"))).unwrap().to_rgb8());
    let brightness = |pixel: &image::Rgb<u8>| pixel.0.iter().map(|channel| i32::from(*channel)).sum::<i32>();
    let darkened = clean.pixels().zip(marked.pixels()).filter(|(a, b)| brightness(a) - brightness(b) > 60).count();
    assert!((200..10_000).contains(&darkened), "{darkened} pixels are darker");
    let is_paint = |pixel: &&image::Rgb<u8>| pixel[0] > 90 && pixel[0] / 2 > pixel[1].max(pixel[2]);
    let paint = sliding.pixels().filter(is_paint).count();
    assert!(paint > 1500, "only {paint} pixels have the car's red");
}

#[test]
fn the_same_script_gives_the_same_state() {
    let sandbox = Sandbox::new();
    let hash = |steering: &str| {
        let script = sandbox.write("a.play", format!("sit car\nhold W {steering} for 2 s\nwait 8 s\nprint hash"));
        run(&mut play(&sandbox, demo(), &script))
    };
    assert_eq!(hash("A"), hash("A"));
    assert_ne!(hash("A"), hash("D"));
}

#[test]
fn a_script_that_fails_names_its_line_and_what_was_found() {
    let sandbox = Sandbox::new();
    for (script, message) in [
        ("wait 0.1\nexpect phase is seated", "a.play:2: not so: `phase` is on_foot\n  | expect phase is seated"),
        ("wait until z > 1 within 0.5 s", "a.play:1: gave up after 0.5 s: `z` is 0"),
        ("\nexpect phse is seated", "a.play:2: there is no fact `phse`: did you mean `phase`?"),
        ("walk to car.drivr", "a.play:1: there is no seat `car.drivr`: did you mean `car.driver`?"),
        ("# nothing yet", "a.play has no commands in it"),
        ("drive to car", "a.play:1: the player is not in a driver's seat"),
    ] {
        let stderr = fails(&mut play(&sandbox, demo(), &sandbox.write("a.play", script)));
        assert!(stderr.contains(message), "{stderr}");
    }
}
