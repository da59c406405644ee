//! Scenery that moves straight up and down.

use glam::Vec3;
use paddock_formats::model::Collider;
use paddock_vehicle::{WheelContact, WheelProbe};
use rapier3d::prelude::{ColliderBuilder, Pose, RigidBodyBuilder, RigidBodyHandle};

use super::ground::Ground;
use super::{Physics, materials, solid};

pub(crate) struct Deck {
    /// A fixed body, so that queries count it as scenery.
    body: RigidBodyHandle,
    /// These two are at a height of zero.
    rest: Pose,
    ground: Ground,
    height: f32,
}

impl Deck {
    pub(crate) fn add(physics: &mut Physics, colliders: &[Collider], rest: Pose) {
        let body = physics.world.insert_body(RigidBodyBuilder::fixed().pose(rest));
        let mut solids = Vec::new();
        for collider in colliders {
            let Some((pose, shape)) = solid(&collider.shape) else { continue };
            physics.world.insert_collider(ColliderBuilder::new(shape.clone()).position(pose), Some(body));
            let surface = physics.surfaces.iter().position(|(name, _)| *name == collider.surface);
            solids.push((rest * pose, shape, surface.map_or(u16::MAX, |index| index as u16)));
        }
        let ground = Ground::new(&[], &solids, &materials(&physics.surfaces));
        physics.decks.push(Self { body, rest, ground, height: 0.0 });
    }

    pub(super) fn touch(&self, wheel: &WheelProbe) -> Option<WheelContact> {
        let wheel = WheelProbe { hub: wheel.hub - Vec3::Y * self.height, ..*wheel };
        let (reach, mut nearby) = (wheel.radius + wheel.droop, Vec::new());
        self.ground.gather(wheel.hub - reach, wheel.hub + reach, &mut nearby);
        let mut contact = self.ground.touch(&nearby, &wheel)?;
        contact.point += Vec3::Y * self.height;
        Some(contact)
    }
}

impl Physics {
    /// Decks are numbered in the order that they were added.
    pub(crate) fn raise_deck(&mut self, index: usize, height: f32) {
        let deck = &mut self.decks[index];
        deck.height = height;
        self.world.bodies[deck.body].set_translation(deck.rest.translation + Vec3::Y * height, false);
    }

    pub(crate) fn deck_body(&self, index: usize) -> RigidBodyHandle {
        self.decks[index].body
    }

    pub(crate) fn remove_decks(&mut self) {
        for deck in std::mem::take(&mut self.decks) {
            self.world.remove_body(deck.body);
        }
    }
}
