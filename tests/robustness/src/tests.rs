use std::panic::catch_unwind;

use crate::*;

/// Checks every seed, and `rounds` mutations of them, or as many as `PADDOCK_SEEDS` says.
fn holds(target: &Target, rounds: u32) {
    holds_after(mutate, target, rounds);
}

fn holds_after(mutate: fn(&[u8], u32) -> Vec<u8>, target: &Target, rounds: u32) {
    let rounds = std::env::var("PADDOCK_SEEDS").map_or(rounds, |count| count.parse().unwrap());
    let seeds = target.seeds();
    let mutations = seeds.iter().cycle().zip(0..rounds).map(|(seed, round)| mutate(seed, round));
    let (mut verdicts, mut faults) = (Vec::new(), Vec::new());
    for input in seeds.iter().cloned().chain(mutations) {
        match catch_unwind(|| (target.check)(&input)) {
            Ok(accepted) => verdicts.push(accepted),
            Err(_) => {
                let (_, path) = tempfile::Builder::new().prefix(target.name).tempfile().unwrap().keep().unwrap();
                std::fs::write(&path, input).unwrap();
                eprintln!("That input is in {}", path.display());
                faults.push(path);
            }
        }
    }
    assert!(faults.is_empty(), "{} inputs showed a fault", faults.len());
    // Mutations that were all refused would have tested only the outermost parser.
    let accepted = verdicts[seeds.len()..].iter().filter(|accepted| **accepted).count() as f32 / rounds as f32;
    assert!((0.1..0.9).contains(&accepted), "{}: {accepted} of the mutations were accepted", target.name);
}

#[test]
fn any_expression_is_a_finite_number_or_is_explained() {
    holds(&EXPRESSION, 5000);
}

#[test]
fn any_recipe_builds_or_is_explained() {
    holds(&RECIPE, 600);
}

#[test]
fn any_track_file_makes_a_road_or_is_explained() {
    holds(&TRACK_FILE, 800);
}

#[test]
fn any_map_makes_a_road_or_is_explained() {
    [OSM_XML, OVERPASS, KML, SVG].iter().for_each(|target| holds(target, 200));
    holds_after(mutation::overwrite, &OSM_PBF, 200);
}

#[test]
fn any_log_makes_a_road_or_is_explained() {
    [TCX, FIT, VBO, NMEA].iter().for_each(|target| holds(target, 200));
}

#[test]
fn any_heights_make_land_or_are_explained() {
    [SRTM, GEOTIFF, TERRARIUM].iter().for_each(|target| holds(target, 200));
}

#[test]
fn any_model_builds_or_is_explained() {
    holds(&MODEL_FILE, 500);
}

#[test]
fn any_vehicles_xml_goes_in_and_out_unchanged_or_is_explained() {
    holds(&VEHICLES_XML, 40);
}

#[test]
fn any_file_in_out_is_usable_or_is_refused() {
    holds(&OUT_FILE, 3000);
}

#[test]
fn any_packet_is_read_or_refused() {
    holds(&MESSAGE, 5000);
}

#[test]
fn any_bytes_for_the_c_api_play_or_are_refused() {
    holds(&C_API, 2000);
}
