//! Plays exported gear strings by the game's rules.

use super::{Properties, car_file, car_mod, fixture, imported, numbers};
use crate::support::{Sandbox, run};

const TICK: f32 = 0.02;

struct Gear {
    /// rpmMin, rpmMax, rpmDecel, rpmDownShiftPoint, rpmDownShiftTo, rpmAccel, rpmUpShiftPoint and rpmUpShiftTo.
    header: Vec<f32>,
    /// pitchMin, pitchMax, volMin, volMax, pitchFadeMin, pitchFadeMax and pitchFadeRange, with the clip.
    loops: Vec<(Vec<f32>, String)>,
}

struct Heard<'a> {
    clip: &'a str,
    rate: f32,
    volume: f32,
}

impl Gear {
    fn parse(text: &str) -> Self {
        let fields: Vec<&str> = text.split(',').map(str::trim).collect();
        let (loops, rest) = fields[10..].as_chunks::<8>();
        assert!(!loops.is_empty() && rest.is_empty(), "{text}");
        let loops = loops.iter().map(|each| (numbers(&each[..7].join(",")), each[7].to_owned())).collect();
        Self { header: numbers(&fields[..8].join(",")), loops }
    }

    fn heard(&self, rpm: f32) -> Vec<Heard<'_>> {
        let along = ((rpm - self.header[0]) / (self.header[1] - self.header[0])).clamp(0.0, 1.0);
        let play = |each: &[f32]| {
            let pitch = each[0] + (each[1] - each[0]) * along;
            let outside = (each[4] - pitch).max(pitch - each[5]).max(0.0);
            (1.0 + pitch, (each[2] + (each[3] - each[2]) * along) * (1.0 - outside / each[6]).max(0.0))
        };
        let all = self.loops.iter().map(|(each, clip)| (clip, play(each)));
        all.map(|(clip, (rate, volume))| Heard { clip, rate, volume }).filter(|each| each.volume >= 0.01).collect()
    }
}

fn gears() -> Vec<Gear> {
    gears_of(&Properties::of(&car_file("Config/vehicles.xml"), 0))
}

fn gears_of(car: &Properties) -> Vec<Gear> {
    (1..=9).map_while(|number| car.0.get(&format!("engine.gear{number}"))).map(|text| Gear::parse(&text[0])).collect()
}

/// The frequency of a clip's strongest tone, in hertz, which for this engine is the firing note.
fn note(clip: &str) -> f32 {
    let mut wav = hound::WavReader::open(car_mod().0.join(format!("Unity/Sounds/{clip}.wav"))).unwrap();
    let rate = wav.spec().sample_rate as f32;
    let mut samples: Vec<f32> = wav.samples::<i16>().map(|sample| sample.unwrap().into()).collect();
    let transform = realfft::RealFftPlanner::new().plan_fft_forward(samples.len());
    let mut spectrum = transform.make_output_vec();
    transform.process(&mut samples, &mut spectrum).unwrap();
    let strongest = (1..spectrum.len()).max_by(|a, b| spectrum[*a].norm_sqr().total_cmp(&spectrum[*b].norm_sqr()));
    strongest.unwrap() as f32 * rate / samples.len() as f32
}

#[test]
fn one_or_two_loops_sound_at_any_rpm_and_none_is_sped_up_by_over_a_fifth() {
    let gears = gears();
    assert_eq!(gears.len(), 4);
    for (gear, rpm) in gears.iter().flat_map(|gear| (0..9000_u16).map(move |rpm| (gear, f32::from(rpm)))) {
        let heard = gear.heard(rpm);
        assert!((1..=2).contains(&heard.len()), "{} loops at {rpm} RPM", heard.len());
        assert!(heard.iter().all(|each| (0.7..=1.2).contains(&each.rate)), "at {rpm} RPM");
        let power: f32 = heard.iter().map(|each| each.volume * each.volume).sum();
        assert!((0.3..1.01).contains(&power), "a power of {power} at {rpm} RPM");
    }
}

#[test]
fn the_pitch_of_the_clips_rises_through_each_gear_and_drops_at_each_shift() {
    let gears = gears();
    let notes: std::collections::HashMap<&str, f32> =
        gears[0].loops.iter().map(|(_, clip)| (&**clip, note(clip))).collect();
    let pitch = |gear: usize, rpm: f32| {
        let heard: Vec<f32> = gears[gear].heard(rpm).iter().map(|each| notes[each.clip] * each.rate).collect();
        assert!(heard.iter().all(|each| (each / heard[0] - 1.0).abs() < 0.002), "two loops beat: {heard:?}");
        heard[0]
    };
    let (mut gear, mut rpm, mut seconds) = (0, gears[0].header[0], 0.0);
    while rpm < gears[gear].header[1] || gear + 1 < gears.len() {
        let (before, header) = (pitch(gear, rpm), &gears[gear].header);
        (rpm, seconds) = ((rpm + header[5] * TICK).min(header[1]), seconds + TICK);
        if rpm >= header[6] && gear + 1 < gears.len() {
            (gear, rpm) = (gear + 1, header[7]);
            assert!(pitch(gear, rpm) < 0.9 * before, "no drop into gear {}", gear + 1);
        } else {
            assert!(pitch(gear, rpm) > before || rpm == header[1], "no rise in gear {} at {rpm} RPM", gear + 1);
        }
        assert!(seconds < 60.0, "it is stuck in gear {}", gear + 1);
    }
    assert!(seconds > 6.0, "all the gears pass in {seconds} s");
}

/// The seconds to 95% of the predicted top speed, and the speed at each upshift, by the game's rules.
fn drive(gears: &[Gear], predicted: &serde_json::Value) -> (f32, Vec<f32>) {
    let [pull, top] = ["acceleration", "top_speed"].map(|key| predicted[key].as_f64().unwrap() as f32);
    let (mut speed, mut seconds, mut shifts, mut rpm) = (0.0, 0.0, Vec::new(), gears[0].header[0]);
    while speed < 0.95 * top {
        let header = &gears[shifts.len()].header;
        (speed, seconds) = ((speed + pull * TICK) * 0.997, seconds + TICK);
        rpm = (rpm + header[5] * TICK).min(header[1]);
        if rpm >= header[6] && shifts.len() + 1 < gears.len() && speed > 4.0 {
            shifts.push(speed);
            (speed, rpm) = (speed - 2.0, header[7]);
        }
    }
    (seconds, shifts)
}

/// Checks the report against a drive through `gears`, and gives the share of the time that their jolts cost.
fn lost_to_jolts(gears: &[Gear], report: &serde_json::Value) -> f32 {
    let predicted = &report["without_turbo"];
    let ((seconds, shifts), (unbroken, _)) = (drive(gears, predicted), drive(&gears[..1], predicted));
    assert_eq!(predicted["upshifts"], shifts.len());
    for (key, found) in [("seconds_to_top_speed", seconds), ("seconds_lost_to_upshifts", seconds - unbroken)] {
        let said = predicted[key].as_f64().unwrap() as f32;
        assert!((said - found).abs() < 0.02 * seconds, "{key} is {said}, and a drive gives {found}");
    }
    1.0 - unbroken / seconds
}

fn export_with_report(project: &Sandbox, name: &str) -> (Vec<Gear>, serde_json::Value) {
    let report = run(project.paddock().args(["export", "7dtd", name, "--json", "-o", "mod"]));
    (gears_of(&Properties::of(&project.read("mod/Config/vehicles.xml"), 0)), serde_json::from_str(&report).unwrap())
}

#[test]
fn each_upshifts_jolt_is_in_the_prediction_and_a_slow_vehicle_gets_fewer_gears() {
    let lost = lost_to_jolts(&gears(), &car_mod().1);
    assert!((0.03..0.105).contains(&lost), "the car loses {lost}");

    let project = Sandbox::new();
    project.write("recipes/moped.yaml", "extends: builtin:motorbike\nspeed_caps: { forward: 30 km/h }\n");
    let (gears, report) = export_with_report(&project, "moped");
    assert!(lost_to_jolts(&gears, &report) == 0.0 && gears.len() == 1);
    // Its sound was written for 950 to 5,800 RPM, and the loops span the engine's own revs.
    assert!((gears[0].header[0] - 850.0).abs() < 1.0 && (gears[0].header[1] - 7000.0).abs() < 1.0);
    assert!(!project.read("mod/Config/sounds.xml").contains("shift"));
}

#[test]
fn an_imported_mods_own_gears_count_in_its_prediction() {
    let (project, _) = imported(&fixture("dune_cart.xml"));
    project.replace("recipes/dune_cart.yaml", "cart/run_lp,", "cart/run_lp");
    let (gears, report) = export_with_report(&project, "dune_cart");
    assert!(lost_to_jolts(&gears, &report) > 0.0 && report["without_turbo"]["upshifts"] == 1);
}
