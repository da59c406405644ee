//! The six built-in bodies, over the sizes of real vehicles.

use paddock_formats::Out;
use paddock_formats::vehicle::Vehicle;
use paddock_sim::STEP;
use paddock_sim::proving_ground::Pad;
use paddock_vehicle::road_test::RoadTest;
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::support::{Sandbox, exits, fails, root};

const SIZES: [&str; 4] = ["length", "width", "height", "wheelbase"];
const ANY: [(&str, &str); 4] = [
    ("livery", "plain stripes band two_tone chevron"),
    ("number", "0 7 88"),
    ("rims", "spokes mesh turbine deep steel aero"),
    ("tread", "slick road all_terrain mud"),
];
const ROOFED: [(&str, &str); 8] = [
    ("roundness", "0 0.15 0.3 0.5 0.7 0.85 1"),
    ("arches", "round square flared clad"),
    ("lamps", "round twin square slim"),
    ("grille", "slats mouth tall none"),
    ("bumpers", "painted black chrome"),
    ("spoiler", "none lip wing"),
    ("fuel", "petrol diesel electric"),
    ("drive", "front rear all FWD 4WD"),
];

/// Builds each recipe with the mannequin. Nothing may warn.
fn build(recipes: &[(String, String)]) -> (Sandbox, Out) {
    let project = Sandbox::new();
    project.write("recipes/rider.yaml", "extends: builtin:mannequin");
    recipes.iter().for_each(|(name, text)| _ = project.write(&format!("recipes/{name}.yaml"), text));
    let printed = String::from_utf8(exits(project.paddock().arg("build"), 0).stderr).unwrap();
    assert!(!printed.contains("warning"), "{printed}\n{recipes:#?}");
    let out = Out::open(project.dir().join("out")).unwrap();
    (project, out)
}

/// Each size lies between those of two real vehicles, give or take 2%. `PADDOCK_SEEDS` says how many are tried.
fn sweep(body: &str, own: &[(&str, &str)]) {
    let table = std::fs::read_to_string(root().join("tests/bodies/sizes.csv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split(',').collect()).collect();
    let real: Vec<&[&str]> = rows.iter().filter(|row| row[0] == body).map(|row| &row[2..]).collect();
    let count = std::env::var("PADDOCK_SEEDS").map_or(5, |count| count.parse().unwrap());
    let (mut recipes, mut wanted) = (Vec::new(), Vec::new());
    for seed in 0..count {
        let random = &mut paddock_pipeline::random::seeded(&format!("{body} {seed}"));
        let ([a, b], share) = ([0; 2].map(|_| *real.choose(random).unwrap()), random.random::<f32>());
        let sizes = [0, 1, 2, 3].map(|at| {
            let [a, b] = [a[at].parse::<f32>().ok()?, b[at].parse().ok()?];
            Some(((a + (b - a) * share) * random.random_range(0.98..1.02)).round() / 1e3)
        });
        let mut lets: Vec<String> =
            SIZES.iter().zip(sizes).filter_map(|(key, size)| Some(format!("{key}: {} m", size?))).collect();
        let nearer = if share < 0.5 { a } else { b };
        if random.random() {
            lets.push(format!("tyres: {}, mass: {} kg, power: {} kW", nearer[4], nearer[5], nearer[6]));
        }
        for (key, words) in ANY.iter().chain(ROOFED.iter().filter(|_| sizes[2].is_some())).chain(own) {
            let word = *words.split(' ').collect::<Vec<_>>().choose(random).unwrap();
            lets.extend(random.random_bool(0.6).then(|| format!("{key}: {word}")));
        }
        recipes.push((format!("v{seed}"), format!("extends: builtin:{body}\nlet: {{ {} }}", lets.join(", "))));
        wanted.push(sizes);
    }
    let (project, out) = build(&recipes);
    for ((name, text), [length, _, _, wheelbase]) in recipes.iter().zip(wanted) {
        let vehicle: Vehicle = out.load(name).unwrap();
        let (bounds, hub) = (vehicle.model.bounds, |wheel: &str| vehicle.wheels[wheel].hub.z);
        assert!((bounds.max.z - bounds.min.z - length.unwrap()).abs() < 0.05, "{bounds:?}\n{text}");
        assert!((hub("front_left") - hub("rear_left") - wheelbase.unwrap()).abs() < 0.01, "{text}");
        // A rider who did not fit would have been warned of.
        assert!(project.read(&format!("out/pose/{name}.rider.json")).contains("\"driver\""));
        let test = RoadTest::run::<Pad>(&vehicle, STEP).unwrap();
        let stops = test.top_speed_kmh < 100.0 || test.braking_from_100_kmh_m.is_some_and(|metres| metres < 50.0);
        assert!(test.skidpad_g > 0.5 && test.top_speed_kmh > 60.0 && stops, "{test}{text}");
    }
}

#[test]
fn a_hatchback_of_any_real_size_builds_seats_and_drives() {
    sweep("hatchback", &[("roof_line", "hatch estate fastback notchback"), ("doors", "2 3 4 5")]);
}

#[test]
fn a_coupe_of_any_real_size_builds_seats_and_drives() {
    sweep("coupe", &[("roof_line", "hatch estate fastback notchback"), ("doors", "2 3 4 5")]);
}

#[test]
fn a_pickup_of_any_real_size_builds_seats_and_drives() {
    sweep("pickup", &[("roll_bar", "true false")]);
}

#[test]
fn a_van_of_any_real_size_builds_seats_and_drives() {
    sweep("van", &[("windows", "true false"), ("doors", "2 3 4 5")]);
}

#[test]
fn a_kart_of_any_real_size_builds_seats_and_drives() {
    sweep("kart", &[("fuel", "petrol electric")]);
}

#[test]
fn an_open_wheeler_of_any_real_size_builds_seats_and_drives() {
    sweep("open_wheeler", &[("wings", "true false")]);
}

#[test]
fn a_brochures_figures_give_its_acceleration() {
    // The makers' figures. A mass is without the driver.
    let brochures = [
        (
            "golf_gti",
            "hatchback",
            [4268, 1799, 1442, 2631],
            "225/45R17, mass: 1276 kg, power: 162 kW, torque: 350 Nm",
            6.5,
        ),
        (
            "gt86",
            "coupe",
            [4240, 1775, 1285, 2570],
            "215/45R17, mass: 1240 kg, power: 147 kW, torque: 205 Nm, redline: 7400 rpm",
            7.6,
        ),
        (
            "id3",
            "hatchback",
            [4261, 1809, 1568, 2770],
            "215/55R18, mass: 1730 kg, power: 150 kW, torque: 310 Nm, drive: rear, fuel: electric",
            7.3,
        ),
        ("amarok", "pickup", [5254, 1954, 1834, 3095], "255/60R18, mass: 2122 kg, power: 165 kW, torque: 550 Nm", 7.9),
        (
            "transporter",
            "van",
            [4904, 1904, 1990, 3000],
            "215/65R16, mass: 1850 kg, power: 150 PS, torque: 340 Nm",
            12.9,
        ),
    ];
    let recipe = |(name, body, sizes, rest, _): &(&str, &str, [u32; 4], &str, f32)| {
        let sizes: String = SIZES.iter().zip(sizes).map(|(key, size)| format!("{key}: {size} mm, ")).collect();
        (name.to_string(), format!("extends: builtin:{body}\nlet: {{ {sizes}tyres: {rest} }}"))
    };
    let (_project, out) = build(&brochures.each_ref().map(recipe));
    for (name, .., published) in brochures {
        let time = RoadTest::run::<Pad>(&out.load(name).unwrap(), STEP).unwrap().zero_to_100_kmh_s.unwrap();
        println!("{name}: {time:.2} s");
        assert!((time / published - 1.0).abs() < 0.1, "{name}: {time} s, and not {published}");
    }
}

#[test]
fn figures_that_make_no_vehicle_get_one_message_at_the_users_line() {
    for (body, line, message) in [
        ("hatchback", "wheelbase: 4.5 m", "`wheelbase` is 4.5 m, but it must be from 2.12 m to 3.27 m"),
        ("coupe", "height: 90 cm", "`height` is 0.9 m, but it must be from 1.11 m to"),
        ("van", "length: 5000", "`length` is a number with no unit, and must be a length"),
        ("coupe", "height: 1285", "`height` is a number with no unit, and must be a length"),
        ("pickup", "width: 1954", "`width` is a number with no unit, and must be a length"),
        ("pickup", "tyres: 44x18R17", "with this `tyres`, `tyre_diameter` is 1.12 m"),
        ("hatchback", "tyres: fat", "`fat` is not a tyre's size"),
        ("kart", "wheelbase: 2 m", "`wheelbase` is 2 m, but it must be from 0.88 m to"),
        ("open_wheeler", "drive: back", "`drive` cannot be `back`: it is one of `front`, `rear`, `all`"),
        ("coupe", "number: 7.5", "a race number is whole"),
        ("hatchback", "power: 2 kW", "`power` is 2 kW, but it must be from"),
    ] {
        let project = Sandbox::new();
        project.write("recipes/mine.yaml", format!("extends: builtin:{body}\nlet:\n  paint: paint_blue\n  {line}\n"));
        let printed = fails(project.paddock().arg("build"));
        assert!(printed.contains(message) && printed.contains("mine.yaml:4"), "{printed}");
        assert_eq!(printed.matches("-->").count(), 1, "{printed}");
    }
}

#[test]
fn the_line_up_takes_at_most_ten_lines_for_each_vehicle() {
    let folder = root().join("tests/gallery/levels/line_up");
    let files = crate::support::files_under(&folder).into_iter().filter(|file| file != "line_up.yaml");
    let recipes: Vec<_> =
        files.map(|file| (file.replace(".yaml", ""), std::fs::read_to_string(folder.join(&file)).unwrap())).collect();
    assert!(recipes.len() == 12 && recipes.iter().all(|(_, text)| text.lines().count() <= 10));
    build(&recipes);
}
