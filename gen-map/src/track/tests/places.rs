//! A map with one of everything, whose metres are given in its own comment.

use glam::Vec3Swizzles;

use super::*;
use crate::track::import::Frame;
use crate::track::survey::to_world;

const PARK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/places/park.osm");

/// The map in the built-in dressing, on land with a hill over its tunnel and a hollow under its bridge.
fn park(more: &str) -> Made {
    let (folder, frame) = (tempfile::tempdir().unwrap(), Frame::about(DVec2::new(20.5, 10.5)));
    let height = |column: usize, row: usize| {
        let at = frame.plan(DVec2::new(20.0 + column as f64 / 3600.0, 11.0 - row as f64 / 3600.0));
        let bump = |centre: DVec2, size: f64| (1.0 - at.distance(centre) / size).max(0.0);
        let (hill, hollow) = (bump(DVec2::new(410.0, 240.0), 70.0), bump(DVec2::new(115.0, 290.0), 90.0));
        (100.0 + 0.03 * at.x + 40.0 * hill - 12.0 * hollow) as i16
    };
    let (tile, mut bytes) = (folder.path().join("N10E020.hgt"), vec![0; 2 * 3601 * 3601]);
    for (column, row) in (1700..1900).flat_map(|column| (1700..1900).map(move |row| (column, row))) {
        bytes[2 * (3601 * row + column)..][..2].copy_from_slice(&height(column, row).to_be_bytes());
    }
    std::fs::write(&tile, bytes).unwrap();
    let [map, tile] = [serde_json::json!(PARK), serde_json::json!(tile)];
    // The dressing's stock props are found by their plain names here.
    let dressing = include_str!("../../../../recipes/tracks/dressed_track.yaml").replace("builtin:", "");
    let text = format!(
        "extends: dressing\nterrain: {{ elevation: {tile}, extent: 300 m }}\ncentreline:\n  file: {map}\n{more}"
    );
    let stock = |name: &str| {
        std::fs::read_to_string(format!("{}/../recipes/props/trackside/{name}.yaml", env!("CARGO_MANIFEST_DIR")))
            .unwrap()
            .replace("builtin:", "")
    };
    let (tunnel, portal) = (stock("road_tunnel"), stock("road_tunnel_portal"));
    let overlays =
        [("dressing", dressing.as_str()), ("road_tunnel", &tunnel), ("road_tunnel_portal", &portal), ("trial", &text)];
    build_named("trial", &overlays).unwrap_or_else(|errors| panic!("{errors}"))
}

impl Made {
    /// Where the map's own metres are in the track.
    fn at(&self, x: f64, y: f64) -> Vec3 {
        to_world(self.frame.plan(Frame::about(DVec2::new(20.5, 10.5)).source(DVec2::new(x, y))), 0.0)
    }

    fn distance_at(&self, x: f64, y: f64) -> f32 {
        self.course().find(self.at(x, y)).distance
    }
}

#[test]
fn a_map_gives_its_start_widths_surfaces_corners_and_pit_lane() {
    let made = park("");
    let (track, course) = (&made.built.track, made.course());
    made.assert_sound();
    assert!(course.gap(0.0, made.distance_at(330.0, 0.0)).abs() < 2.5 && course.at(0.0).forward.x > 0.99);
    let width = |distance: f32| course.at(distance).left_width + course.at(distance).right_width;
    assert_eq!([width(0.0), width(track.points["la_courbe_etroite"])], [15.0, 12.0]);
    assert!((track.points["la_courbe_etroite"] - made.distance_at(720.0, 120.0)).abs() < 3.0);
    let gravel = track.road.iter().position(|it| it.surface == "gravel.packed").unwrap();
    assert!((track.road[gravel].from - made.distance_at(600.0, 240.0)).abs() < 2.0);
    assert!((track.road[gravel + 1].from - made.distance_at(520.0, 240.0)).abs() < 2.0);

    assert!(
        track.sections["pit_lane_leaves"].from > track.length - 300.0 && track.sections["pit_lane_joins"].to < 250.0
    );
    let garages = made.placed("pit_lane.garages");
    assert!(
        garages.len() > 5 && garages.iter().all(|at| (18.0..26.0).contains(&course.find(*at).offset)),
        "{garages:?}"
    );
    assert!(made.built.plan.contains(">turn_130r_b<") && made.built.plan.contains("OpenStreetMap"));
    assert!(
        track.credit.as_ref().is_some_and(|it| it.contains("OpenStreetMap"))
            && made.built.scene.copyright == track.credit
    );
    assert!(track.notes.iter().all(|note| !note.contains(char::is_control)), "{:?}", track.notes);
}

#[test]
fn the_road_follows_the_land_but_goes_through_a_hill_and_over_water() {
    let made = park("");
    let (track, course, ground) = (&made.built.track, made.course(), made.ground());
    let height = |x: f64, y: f64| course.at(made.distance_at(x, y)).position.y;
    assert!(
        (height(500.0, 0.0) - height(100.0, 0.0) - 12.0).abs() < 1.0 && track.steepest_grade < 0.15,
        "{}",
        track.steepest_grade
    );

    let (tunnel, middle) = (track.sections["tunnel_1"], made.at(410.0, 240.0));
    assert!((tunnel.to - tunnel.from - 140.0).abs() < 3.0);
    let hill = soundness::Sheet::new(made.triangles("overburden")).heights(middle + 0.3)[0];
    assert!(hill > height(410.0, 240.0) + 10.0, "{hill} over {}", height(410.0, 240.0));

    let (pond, under_the_bridge) = (track.water["mill_pond_1"], made.at(125.0, 240.0));
    let (level, surface) = (pond.position.y + pond.depth, soundness::Sheet::new(made.triangles("water_")));
    assert!((surface.heights(under_the_bridge)[0] - level).abs() < 1e-3 && level < height(125.0, 240.0) - 1.0);
    assert!(
        ground.heights(under_the_bridge).iter().any(|bed| *bed < level - 1.0)
            && track.sections.contains_key("bridge_1")
    );
    assert!(ground.heights(made.at(120.0, 382.0))[0] > level, "the island is dry");
}

#[test]
fn buildings_stands_and_woods_are_where_the_map_has_them_and_off_the_road() {
    let made = park("");
    let (course, roofs) = (made.course(), soundness::Sheet::new(made.triangles("buildings")));
    let is_built = |x: f64, y: f64| !roofs.heights(made.at(x, y)).is_empty();
    assert!(is_built(230.0, 81.0) && !is_built(255.0, 103.0), "a courtyard stays open");
    assert!(
        is_built(650.0, 186.0) && is_built(735.0, 197.0) && is_built(455.0, 241.0),
        "cut by the road, and over the tunnel"
    );
    for point in course
        .samples()
        .iter()
        .flat_map(|it| [-it.right_width - 1.0, 0.0, it.left_width + 1.0].map(|out| it.point(out)))
    {
        assert!(roofs.heights(point).iter().all(|roof| *roof > point.y + 6.0), "{point}");
    }
    let stands = made.placed("stands");
    assert!(
        stands.len() == 3 && stands.iter().all(|at| at.xz().distance(made.at(270.0, -22.0).xz()) < 50.0),
        "{stands:?}"
    );
    assert!(made.placed("grandstand").is_empty() && made.placed("pines").is_empty(), "nothing is invented beside them");
    let trees = [made.placed("map_pines"), made.placed("map_oaks")].concat();
    assert!(trees.len() > 50 && trees.iter().all(|at| at.x > made.at(410.0, 0.0).x), "{}", trees.len());
}

#[test]
fn a_recipe_moves_the_start_and_turns_the_lap_round() {
    let place = Frame::about(DVec2::new(20.5, 10.5)).source(DVec2::new(250.0, 245.0));
    for (more, at, heading) in [
        ("race: { start: -100 m }".to_owned(), (230.0, 0.0), 1.0),
        ("  reverse: true\nrace: { start: pit_straight + 50 m }".to_owned(), (250.0, 0.0), -1.0),
        (format!("race: {{ start: {{ lat: {}, lon: {}E }} }}", place.y, place.x), (250.0, 240.0), -1.0),
    ] {
        let made = park(&more);
        let first = made.course().at(0.0);
        assert!(
            first.position.xz().distance(made.at(at.0, at.1).xz()) < 5.0 && first.forward.x * heading > 0.9,
            "{more}: {first:?}"
        );
        assert!(made.built.track.sections.contains_key("pit_lane_joins"), "{more}");
        made.assert_sound();
    }
}

#[test]
fn with_no_line_on_the_map_the_grid_is_by_the_pits_or_on_the_longest_straight() {
    let unmarked = std::fs::read_to_string(PARK).unwrap().replace("start-finish", "no");
    for (text, why) in
        [(unmarked.clone(), "beside the pit lane"), (unmarked.replace("Pit Lane", "Old Road"), "longest straight")]
    {
        let made = try_build_file(&text, EDGED).unwrap();
        let (track, course) = (&made.built.track, made.course());
        assert!(track.notes.iter().any(|note| note.contains(why)), "{:?}", track.notes);
        assert!(track.grid.iter().all(|slot| course.at(slot.distance).curvature.abs() < 1e-4));
        assert!((course.at(0.0).position.x - made.at(300.0, 0.0).x).abs() < 30.0);
    }
}

#[test]
fn a_coast_has_the_sea_on_its_right() {
    let coast = r#"<way id="90"><nd lat="10.4985" lon="20.49"/><nd lat="10.4985" lon="20.52"/><tag k="natural" v="coastline"/></way></osm>"#;
    let text = std::fs::read_to_string(PARK).unwrap().replace("</osm>", coast);
    let made = try_build_file(&text, "map: { water: lake }\nterrain: { extent: 300 m }").unwrap();
    let (sea, ground) = (made.built.track.water["sea"], made.ground());
    let over_the_sea = |y: f64| ground.heights(made.at(300.0, y))[0] - sea.position.y - sea.depth;
    assert!(
        over_the_sea(-175.0) < -3.0 && over_the_sea(-163.0) > 1.0,
        "{} and {}",
        over_the_sea(-175.0),
        over_the_sea(-163.0)
    );
    assert_eq!(
        soundness::Sheet::new(made.triangles("water_sea")).heights(made.at(303.0, -5000.0)).len(),
        1,
        "it goes on to the horizon"
    );
}

#[test]
fn where_a_lap_crosses_itself_the_maps_bridge_is_on_top() {
    let point = |step: u32| {
        let turn = std::f64::consts::TAU * f64::from(step % 80) / 80.0;
        serde_json::json!({ "lon": 0.005 * libm::cos(turn), "lat": 0.002 * libm::sin(2.0 * turn) })
    };
    for over in [20, 60] {
        let way = |(id, steps): (u32, std::ops::RangeInclusive<u32>)| {
            let tags = serde_json::json!({ "highway": "raceway", "oneway": "yes", "bridge": if id == 2 { "yes" } else { "no" } });
            serde_json::json!({ "type": "way", "id": id, "geometry": steps.map(point).collect::<Vec<_>>(), "tags": tags })
        };
        let ways = [(1, 0..=over - 1), (2, over - 1..=over + 1), (3, over + 1..=80)].map(way);
        let made = try_build_file(&serde_json::json!({ "elements": ways }).to_string(), EDGED).unwrap();
        let deck = made.course().at(made.built.track.sections["bridge_1"].from + 10.0);
        assert!(deck.position.y > 5.0 && (deck.forward.x < 0.0) == (over == 20), "{deck:?}");
    }
}

#[test]
fn a_pit_lane_joins_soundly_wherever_the_map_has_it() {
    use rand::Rng;
    let (frame, mut joined) = (Frame::about(DVec2::new(20.5, 10.5)), 0);
    for seed in 0..16 {
        let random = &mut paddock_pipeline::random::seeded(&format!("pit lane {seed}"));
        // Two straights of 300 m, and two hairpins. `out` is metres outside it.
        let radius = random.random_range(22.0..60.0);
        let half = 300.0 + std::f64::consts::PI * radius;
        let at = |distance: f64, out: f64| {
            let (along, side) =
                (distance.rem_euclid(half), if (distance / half).floor() % 2.0 == 0.0 { 1.0 } else { -1.0 });
            let turned = crate::track::survey::rotor((along - 300.0).max(0.0) / radius).rotate(DVec2::NEG_Y);
            let place = frame.source((DVec2::X * (along.min(300.0) - 150.0) + turned * (radius + out)) * side);
            serde_json::json!({ "lon": place.x, "lat": place.y })
        };
        let (entry, length) = (random.random_range(300.0..half), random.random_range(220.0..330.0));
        let (out, taper) = ([9.0, 16.0, 25.0, -12.0][seed % 4], random.random_range(15.0..90.0));
        let lap: Vec<_> = (0..=200).map(|nth| at(f64::from(nth % 200) * half / 100.0, 0.0)).collect();
        let lane = (0..=60).map(|nth| f64::from(nth) * length / 60.0);
        let lane: Vec<_> =
            lane.map(|gone| at(entry + gone, out * (gone.min(length - gone) / taper).min(1.0))).collect();
        let way = |id: u32, points: &[_], name: &str| serde_json::json!({ "type": "way", "id": id, "geometry": points, "tags": { "highway": "raceway", "oneway": "yes", "name": name } });
        let map = serde_json::json!({ "elements": [way(1, &lap, "Oval"), way(2, &lane, "Pit Lane")] });
        let made =
            try_build_file(&map.to_string(), &format!("{EDGED}run_off: {{}}\nmap: {{ pit_lane: {{}} }}")).unwrap();
        let tarmac = soundness::Sheet::new(made.triangles("road"));
        assert!(
            made.triangles("rail").iter().flatten().all(|corner| tarmac.heights(*corner).is_empty()),
            "seed {seed}"
        );
        assert_eq!(made.unsoundness(), Ok(()), "seed {seed}");
        joined += usize::from(made.built.track.sections.contains_key("pit_lane_joins"));
    }
    assert_eq!(joined, 16);
}
