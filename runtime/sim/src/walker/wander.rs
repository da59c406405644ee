//! What a walker does with nobody on it. It steers itself by the drive input, as a rider in no hurry would.

use std::f32::consts::TAU;

use glam::Vec3;
use paddock_formats::mount_motion;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::transform::{heading_of, level, wrap_angle};
use crate::world::hash::fnv;
use crate::{DriveInput, Transform};

/// A walk ends this near its goal, in metres.
const ARRIVAL: f32 = 0.8;
/// Getting this much nearer, in metres or in radians of turn, counts as progress.
const PROGRESS: f32 = 0.2;

enum Errand {
    Rest { seconds_left: f32 },
    Walk { goal: Vec3, nearest: f32, seconds_stuck: f32 },
}

pub(super) struct Wander {
    spec: mount_motion::Wander,
    random: Pcg32,
    home: Vec3,
    errand: Errand,
}

impl Wander {
    pub(super) fn new(name: &str, spec: mount_motion::Wander, home: Vec3) -> Self {
        let random = Pcg32::seed_from_u64(fnv(name.bytes()));
        Self { spec, random, home, errand: Errand::Rest { seconds_left: spec.linger } }
    }

    /// Drops its errand. It will stand a while, and then stroll around `here`.
    pub(super) fn interrupt(&mut self, here: Vec3) {
        self.home = here;
        self.errand = Errand::Rest { seconds_left: self.spec.linger };
    }

    pub(super) fn input(&mut self, at: Transform, top_speed: f32, dt: f32) -> DriveInput {
        match &mut self.errand {
            Errand::Rest { seconds_left } => {
                *seconds_left -= dt;
                if *seconds_left <= 0.0 {
                    // The root spreads the points evenly over the disc.
                    let distance = self.spec.radius * self.random.random::<f32>().sqrt();
                    let goal =
                        Transform::upright(self.home, TAU * self.random.random::<f32>()).point(Vec3::Z * distance);
                    self.errand = Errand::Walk { goal, nearest: f32::INFINITY, seconds_stuck: 0.0 };
                }
                DriveInput::default()
            }
            Errand::Walk { goal, nearest, seconds_stuck } => {
                let way = level(*goal - at.translation);
                let turn = wrap_angle(heading_of(way) - at.heading());
                *seconds_stuck += dt;
                if way.length() + turn.abs() < *nearest - PROGRESS {
                    (*nearest, *seconds_stuck) = (way.length() + turn.abs(), 0.0);
                }
                if way.length() < ARRIVAL || *seconds_stuck > self.spec.patience {
                    let [least, most] = self.spec.rest;
                    self.errand = Errand::Rest { seconds_left: least + (most - least) * self.random.random::<f32>() };
                    return DriveInput::default();
                }
                // It comes round before it sets off, so the walk never swings wide of the circle.
                let throttle = self.spec.speed / top_speed * (1.0 - turn.abs()).max(0.0);
                DriveInput { steer: (2.0 * turn).clamp(-0.6, 0.6), throttle, ..DriveInput::default() }.clamped()
            }
        }
    }
}
