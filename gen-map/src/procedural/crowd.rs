//! Spectators, who stand or sit in rows and face `along`.

use glam::{Quat, Vec3};
use paddock_formats::model::Collider;
use paddock_pipeline::units::Length;
use paddock_pipeline::{Diagnostic, Spanned};
use rand::Rng;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Grow, Nursery};
use crate::palette::srgb;
use crate::solid::Extent;

/// Metres from each place in a row to the next.
const PITCH: f32 = 0.62;
const MOST_PLACES: usize = 20_000;
/// Metres. From afar each is a post with a head.
const COARSE: f32 = 0.1;
const SKIN: [[u8; 3]; 4] = [[0xf0, 0xc4, 0xa4], [0xd9, 0xa2, 0x7a], [0xa8, 0x72, 0x4c], [0x6b, 0x45, 0x2e]];
const HAIR: [[u8; 3]; 4] = [[0x22, 0x1a, 0x16], [0x54, 0x38, 0x22], [0xb8, 0x92, 0x52], [0x9a, 0x98, 0x94]];

#[derive(Deserialize, JsonSchema)]
pub(crate) struct CrowdSpec {
    /// From end to end of a row.
    across: Spanned<Extent>,
    /// The colours of their tops: CSS colours, or names from the palette. Their trousers are of the part's `material`.
    clothes: Spanned<Vec<Spanned<String>>>,
    /// Another whole number gives other people. Default: `1`.
    seed: Option<u32>,
    /// How many rows there are. The first is at the origin. Default: `1`.
    rows: Option<Spanned<u32>>,
    /// How far each row is behind the last. Default: `90 cm`.
    tread: Option<Spanned<Length>>,
    /// How far each row is above the last. Default: `0`.
    rise: Option<Spanned<Length>>,
    /// The share of the places that are taken. Default: `0.6`.
    full: Option<Spanned<f32>>,
    /// Whether they sit, on seats at their row's height.
    #[serde(default)]
    seated: bool,
}

struct Person {
    /// Of the hips.
    at: Vec3,
    turn: Quat,
    size: f32,
    /// Top, trousers, skin and hair.
    colours: [Vec3; 4],
    /// Which arms are in the air.
    waves: [bool; 2],
}

impl Grow for CrowdSpec {
    fn seed(&self) -> Option<u32> {
        self.seed
    }

    fn grow(&self, nursery: &mut Nursery) -> Option<Vec<Collider>> {
        let checks = &mut nursery.checks;
        let (rows, full) = (checks.or(&self.rows, 1.0, 1.0..=200.0) as usize, checks.or(&self.full, 0.6, 0.01..=1.0));
        let step = Vec3::new(0.0, checks.or(&self.rise, 0.0, -5.0..=5.0), -checks.or(&self.tread, 0.9, 0.3..=10.0));
        let columns = (((self.across.max - self.across.min) / PITCH) as usize).saturating_add(1);
        if columns.saturating_mul(rows) > MOST_PLACES {
            checks.fault(Diagnostic::error(&self.across.span, format!("a crowd has at most {MOST_PLACES} places")));
            return None;
        }
        let clothes: Vec<Vec3> = self.clothes.iter().map(|name| nursery.colour_of(Some(name), "")).collect();
        if clothes.is_empty() {
            nursery.checks.fault(Diagnostic::error(&self.clothes.span, "a crowd needs at least one colour to wear"));
            return None;
        }
        let first = self.across.min.midpoint(self.across.max) - PITCH * (columns - 1) as f32 / 2.0;
        let mut people = Vec::new();
        for place in 0..rows * columns {
            // Somebody always comes.
            if nursery.random.random::<f32>() < full || place == columns / 2 {
                let (size, stray) = (nursery.about(0.07), if self.seated { 0.03 } else { 0.14 });
                let hips = Vec3::new(
                    nursery.jitter(stray),
                    if self.seated { 0.0 } else { 0.88 * size },
                    nursery.jitter(2.0 * stray),
                );
                let mut pick = |count: usize| nursery.random.random_range(0..count as u32) as usize;
                let (top, skin, hair, waves) =
                    (pick(clothes.len()), pick(SKIN.len()), pick(HAIR.len()), [pick(5) == 0, pick(7) == 0]);
                people.push(Person {
                    at: Vec3::X * (first + PITCH * (place % columns) as f32) + step * (place / columns) as f32 + hips,
                    turn: Quat::from_rotation_y(nursery.jitter(4.0 * stray)),
                    size,
                    colours: [
                        clothes[top] * nursery.about(0.2),
                        nursery.colour * nursery.about(0.6),
                        srgb::from_bytes(SKIN[skin]),
                        srgb::from_bytes(HAIR[hair]),
                    ],
                    waves,
                });
            }
        }
        people.iter().for_each(|person| person.draw(nursery, self.seated));
        nursery.facets.begin_level(COARSE);
        people.iter().for_each(|person| person.draw_from_afar(nursery, self.seated));
        Some(Vec::new())
    }
}

impl Person {
    /// A tube through points that are given from the hips, each with its colour and radius.
    fn limb(&self, nursery: &mut Nursery, rings: &[([f32; 3], Vec3, f32)], sides: usize) {
        let ring = |&(at, colour, radius): &([f32; 3], Vec3, f32)| {
            ((self.at + self.turn * Vec3::from(at) * self.size, colour), radius * self.size)
        };
        nursery.facets.tube(&rings.iter().map(ring).collect::<Vec<_>>(), sides);
    }

    fn draw(&self, nursery: &mut Nursery, is_seated: bool) {
        let ([top, trousers, skin, hair], up) = (self.colours, |height: f32| [0.0, height, 0.0]);
        let sides = if is_seated { 4 } else { 6 };
        self.limb(nursery, &[(up(-0.04), top * 0.8, 0.18), (up(0.5), top, 0.2), (up(0.6), top, 0.04)], sides);
        self.limb(
            nursery,
            &[(up(0.58), skin, 0.06), (up(0.72), skin, 0.115), (up(0.81), hair, 0.1), (up(0.86), hair, 0.0)],
            sides,
        );
        for (hand, waves) in [-1.0, 1.0].into_iter().zip(self.waves) {
            let [elbow, wrist] =
                if waves { [[0.36, 0.7, 0.06], [0.36, 1.02, 0.1]] } else { [[0.27, 0.22, 0.0], [0.25, -0.08, 0.08]] };
            let sided = |[x, y, z]: [f32; 3]| [x * hand, y, z];
            if waves || !is_seated {
                self.limb(
                    nursery,
                    &[(sided([0.18, 0.52, 0.0]), top, 0.07), (sided(elbow), top, 0.06), (sided(wrist), skin, 0.04)],
                    3,
                );
            }
            if !is_seated {
                // The feet reach a little under the ground, so that they meet a slope.
                self.limb(
                    nursery,
                    &[(sided([0.11, -1.05, 0.0]), trousers * 0.6, 0.06), (sided([0.08, 0.0, 0.0]), trousers, 0.105)],
                    4,
                );
            }
        }
    }

    fn draw_from_afar(&self, nursery: &mut Nursery, is_seated: bool) {
        let ([top, trousers, skin, _], up) = (self.colours, |height: f32| [0.0, height, 0.0]);
        let rings = [(up(-1.0), trousers, 0.14), (up(0.0), top, 0.24), (up(0.54), top, 0.26), (up(0.9), skin, 0.05)];
        self.limb(nursery, &rings[usize::from(is_seated)..], 3);
    }
}
