//! Skeletons, pose sampling and two-bone IK: what poses a character, in the game and in the generator alike.
//!
//! Load a [`Character`] once. Each frame get a [`Posture`], from [`Character::walk`] on foot or from
//! [`Seating::solve`] in a seat, blend postures through a transition, and turn the result into matrices with
//! [`Character::skin`]. None of those allocates.

mod adjust;
mod blend;
mod character;
mod comfort;
mod fingers;
mod lean;
mod limb;
mod posture;
mod seating;
mod skeleton;
mod twist;
mod two_bone;
mod walk;

pub use character::{Character, Head};
pub use posture::{Place, Posture};
pub use seating::{Seating, Targets};
pub use twist::forearm_twist_share;
pub use walk::Walk;

#[cfg(test)]
mod tests;
