//! Plays exported gear strings by the game's rules.

use super::{Properties, car_file, car_mod, numbers};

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
    let car = Properties::of(&car_file("Config/vehicles.xml"), 0);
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
    assert_eq!(gears.len(), 6);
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
    assert!(seconds > 6.0, "all six gears pass in {seconds} s");
}
