//! Circuits from maps, with their real heights.

use std::path::Path;

use glam::{Vec3, Vec3Swizzles};
use paddock_formats::track::{Course, Track};
use serde_json::Value;

use crate::support::{Sandbox, corpus, exits, fails, python, root, run};

/// Builds `made/track.glb`, has the outside check pass it, and gives its track, its course and what the command said.
fn build(sandbox: &Sandbox, file: &Path, flags: &[&str]) -> (Track, Course, Value) {
    let glb = sandbox.dir().join("made/track.glb");
    let said = run(sandbox.paddock().args(["map", "track", "--json"]).arg(file).args(flags).arg("-o").arg(&glb));
    run(python().arg("-B").arg(root().join("tests/checks/track.py")).arg(&glb));
    let track: Track = paddock_formats::from_text(sandbox.read("made/track.json").as_bytes(), &glb).unwrap();
    let course = Course::from_glb(&std::fs::read(&glb).unwrap(), "track", &track).unwrap();
    (track, course, serde_json::from_str(&said).unwrap())
}

fn is_clockwise(course: &Course) -> bool {
    course.samples().windows(2).map(|pair| pair[0].position.xz().perp_dot(pair[1].position.xz())).sum::<f32>() > 0.0
}

#[test]
fn a_one_off_import_becomes_a_recipe_that_builds_the_same_track() {
    let sandbox = Sandbox::new();
    let map = sandbox.write("$maps/the park: #1.osm", std::fs::read(root().join("tests/places/park.osm")).unwrap());
    let slope: Vec<u8> = (0..121 * 121).flat_map(|index: i16| (index % 121 * 20).to_be_bytes()).collect();
    sandbox.write("N10E020.hgt", slope);
    let flags = [
        "--elevation",
        "N10E020.hgt",
        "--reverse",
        "--start",
        "La Courbe Étroite",
        "--layout",
        "1",
        "--recipe",
        "recipes/park.yaml",
    ];
    let (track, course, said) = build(&sandbox, map.strip_prefix(sandbox.dir()).unwrap(), &flags);
    assert!(
        is_clockwise(&course) && course.gap(0.0, track.points["la_courbe_etroite"]).abs() < 4.0,
        "{:?}",
        track.points
    );
    assert_eq!((&said["layouts"][2]["name"], &said["layouts"][0]["chosen"]), (&"Kartodrome".into(), &true.into()));
    assert!(sandbox.read("recipes/park.yaml").lines().count() <= 10);

    run(sandbox.paddock().arg("build"));
    let glb = |file: &str| std::fs::read(sandbox.dir().join(file)).unwrap();
    assert!(
        glb("out/map/park.glb") == glb("made/track.glb")
            && sandbox.read("out/map/park.json") == sandbox.read("made/track.json")
    );
    let credit = gltf::Gltf::from_slice(&glb("made/track.glb")).unwrap().document.into_json().asset.copyright;
    assert!(credit == track.credit && credit.unwrap().contains("© OpenStreetMap contributors"));
    roxmltree::Document::parse(&sandbox.read("made/track.svg")).unwrap();

    sandbox.replace("recipes/park.yaml", "reverse: true", "reverse: false");
    let again = fails(sandbox.paddock().args(["map", "track"]).arg(&map).args(&flags[..2]).args(&flags[7..]));
    assert!(again.contains("park.yaml") && sandbox.read("recipes/park.yaml").contains("reverse: false"), "{again}");
    exits(sandbox.paddock().args(["play", "--reverse"]), 2);
}

#[test]
#[ignore = "needs PADDOCK_CORPUS"]
fn real_circuits_have_their_length_their_direction_and_their_start_by_the_pits() {
    let sandbox = Sandbox::new();
    for (file, flags, length, clockwise) in [
        ("monza.raceways.json", &[][..], 5793.0, true),
        ("monza.raceways.geojson", &[], 5793.0, true),
        ("monza.relation.json", &[], 5793.0, true),
        ("spa-francorchamps.raceways.json", &[], 7004.0, true),
        ("spa-francorchamps.relation.json", &[], 7004.0, true),
        ("road-atlanta.raceways.json", &[], 4088.0, true),
        ("baku.relation.json", &[], 6003.0, false),
        ("mexico-city.raceways.geojson", &[], 4304.0, true),
        ("daytona.relation.json", &["--layout", "road course"], 5729.0, false),
        ("daytona.raceways.json", &["--layout", "5729"], 5729.0, false),
        ("daytona.raceways.json", &["--layout", "4023"], 4023.0, false),
    ] {
        let (track, course, _) = build(&sandbox, &corpus().join("places/osm").join(file), flags);
        assert!(
            (track.length / length - 1.0).abs() < 0.02 && is_clockwise(&course) == clockwise,
            "{file}: {}",
            track.length
        );
        let [entry, exit] =
            ["pit_lane_leaves", "pit_lane_joins"].map(|name| course.gap(0.0, track.sections[name].from));
        assert!(
            (-700.0..0.0).contains(&entry) && (0.0..700.0).contains(&exit),
            "{file}: the pits are from {entry} to {exit}"
        );
    }
    let fragments = corpus().join("places/osm/baku.raceways.json");
    assert!(fails(sandbox.paddock().args(["map", "track", "-o", "x.glb"]).arg(fragments)).contains("only a fragment"));
}

#[test]
#[ignore = "needs PADDOCK_CORPUS"]
fn monaco_has_its_climb_tunnel_harbour_and_buildings_and_the_ai_laps_it() {
    let (sandbox, folder) = (Sandbox::new(), corpus().join("places/monaco"));
    let (map, heights) = (folder.join("monaco.osm.gz"), folder.join("N43E007.hgt.zip"));
    let (track, course, _) = build(&sandbox, &map, &["--elevation", heights.to_str().unwrap()]);
    let (tunnel, sea, climb) =
        (track.sections["tunnel_1"], track.water["sea"], track.bounds.max.y - track.bounds.min.y);
    assert!(
        (track.length / 3337.0 - 1.0).abs() < 0.02 && is_clockwise(&course) && (35.0..55.0).contains(&climb),
        "{climb}"
    );
    assert!(tunnel.to - tunnel.from > 300.0 && track.dressing["buildings"] > 900);
    assert!((1.0..4.0).contains(&(track.bounds.min.y - sea.position.y - sea.depth)), "the quay is just above the sea");

    // Nothing of a building is within the height of a lorry over the tarmac.
    let file = gltf::Gltf::open(sandbox.dir().join("made/track.glb")).unwrap();
    let buildings = file.meshes().filter(|mesh| mesh.name().unwrap().starts_with("buildings"));
    let road: Vec<Vec3> =
        course.samples().iter().flat_map(|it| [-it.right_width, 0.0, it.left_width].map(|out| it.point(out))).collect();
    for primitive in buildings.flat_map(|mesh| mesh.primitives()) {
        let reader = primitive.reader(|_| file.blob.as_deref());
        let points: Vec<Vec3> = reader.read_positions().unwrap().map(Vec3::from).collect();
        let corners: Vec<Vec3> =
            reader.read_indices().unwrap().into_u32().map(|index| points[index as usize]).collect();
        for &[a, b, c] in corners.as_chunks().0.iter().filter(|[a, b, c]| (b - a).cross(c - a).y > 1.0) {
            let (min, max) = (a.min(b).min(c).xz(), a.max(b).max(c).xz());
            let is_under =
                |at: &&Vec3| [(a, b), (b, c), (c, a)].iter().all(|(from, to)| (to - from).cross(*at - from).y > 0.0);
            let mut under = road.iter().filter(|at| at.xz().clamp(min, max) == at.xz()).filter(is_under);
            assert!(
                under
                    .all(|at| (tunnel.from - 2.0..tunnel.to + 2.0).contains(&course.find(*at).distance)
                        && a.y > at.y + 6.0),
                "{a}"
            );
        }
    }

    let mut race = sandbox.paddock();
    run(race
        .args(["play", "--headless", "--race", "1", "--report", "race.json", "--track"])
        .arg(map)
        .arg("--elevation")
        .arg(heights));
    let report: Value = serde_json::from_str(&sandbox.read("race.json")).unwrap();
    let cars = report["cars"].as_array().unwrap();
    assert!(cars.len() == 4 && cars.iter().all(|car| car["laps"] == 1 && car["resets"] == 0), "{report}");
}
