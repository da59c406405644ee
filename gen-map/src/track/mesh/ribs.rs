//! Chooses the stations that the meshes get a cross-section at: few on a straight, all of them in a hairpin.

use glam::Vec3;

use super::strip::Ribbon;
use crate::track::road::{LEFT, RIGHT, SIDES};

/// How far a mesh may stray from the true curve, in metres, in plan and in height: at the tarmac's edge,
/// and on the verge. The tarmac's height is held closest, since a wheel feels each crease.
const TARMAC_ERROR: [f32; 2] = [0.025, 0.002];
const VERGE_ERROR: [f32; 2] = [0.07, 0.03];
/// The most, in metres, by which one edge may rise against the other between two ribs.
const MOST_TWIST: f32 = 0.04;
const LONGEST_GAP: usize = 12;

/// Indices of stations in order. The last is the road's end, which on a circuit is one past its last station.
pub(in crate::track) fn choose(&Ribbon { road, verges, kerbs, surfacing, .. }: &Ribbon) -> Vec<usize> {
    let (series, scale) = (road.series(), road.scale as f32);
    // Whatever differs between two neighbours must not be blurred over a longer gap.
    let character = |index: usize| {
        let station = &road.stations[index];
        let sides = SIDES.map(|side| {
            let verge = &verges[side][index];
            let kerb = (verge.kerb > station.widths[side]).then_some(verge.kerb_style);
            (kerb, (verge.run_off > verge.kerb).then_some(verge.run_off_style), verge.rail_style)
        });
        ((station.deck, verges[LEFT][index].paving), sides)
    };
    let is_fixed = |index: usize| {
        let (before, own) = (series.shifted(index, -1), character(index));
        let stripe = |style: u16, at: usize| kerbs[usize::from(style)].stripe(road.stations[at].since_anchor);
        let new_stripe = |style: u16| stripe(style, before) != stripe(style, index);
        let since_anchor = road.stations[index].since_anchor;
        since_anchor == 0
            || surfacing.needs_rib(road, index)
            || since_anchor.is_multiple_of(2) && SIDES.iter().any(|&side| verges[side][index].relief != 0.0)
            || road.stations[index].mouth != [false; 2]
            || own.1.iter().any(|side| side.0.is_some_and(new_stripe))
            || own != character(before)
            || own != character(series.shifted(index, 1))
    };
    let outline = |index: usize| {
        let station = &road.stations[series.held(index as isize)];
        SIDES.map(|side| {
            let verge = &verges[side][series.held(index as isize)];
            [station.widths[side], verge.kerb, verge.run_off, verge.rail, verge.outer]
                .map(|out| station.point(side, out))
        })
    };
    let fits = |window: &[[[Vec3; 5]; 2]]| {
        let (from, to) = (&window[0], &window[window.len() - 1]);
        let tilt = |points: &[[Vec3; 5]; 2]| points[LEFT][0].y - points[RIGHT][0].y;
        let holds = |side: usize, line: usize| {
            let [plan, height] = if line == 0 { TARMAC_ERROR } else { VERGE_ERROR };
            let (start, chord) = (from[side][line], to[side][line] - from[side][line]);
            let level = chord.with_y(0.0);
            window[1..window.len() - 1].iter().all(|between| {
                let away = between[side][line] - start;
                let error = away - chord * (away.dot(level) / level.length_squared());
                error.y.abs() <= height && error.with_y(0.0).length_squared() <= plan * scale * plan * scale
            })
        };
        (tilt(to) - tilt(from)).abs() <= MOST_TWIST && SIDES.iter().all(|&side| (0..5).all(|line| holds(side, line)))
    };
    let (mut ribs, mut window) = (vec![0], vec![outline(0)]);
    for index in 1..=series.segments() {
        window.push(outline(index));
        if window.len() > 2 && (window.len() > LONGEST_GAP + 1 || !fits(&window)) {
            ribs.push(index - 1);
            window.drain(..window.len() - 2);
        }
        if index == series.segments() || is_fixed(index) {
            ribs.push(index);
            window.drain(..window.len() - 1);
        }
    }
    ribs
}
