//! A new walker takes over from an old one.

use super::Walker;

impl Walker {
    pub(crate) fn carry_on(&mut self, old: &mut Self) {
        (self.heading, self.pitch, self.speed) = (old.heading, old.pitch, old.speed);
        (self.reins, self.turn_rate, self.input) = (old.reins, old.turn_rate, old.input);
        (self.mover.rise, self.mover.grounded) = (old.mover.rise, old.mover.grounded);
        self.governor.carry_on(&old.governor);
        self.top_gait = self.top_gait.min(old.top_gait);
        if self.spec.wander == old.spec.wander {
            self.wander = old.wander.take();
        }
    }
}
