//! Cars for the other players, in a level whose player starts on pole.
//!
//! A shared world's mounts are fixed when it opens. So there is a spare for every player who may come, and it is kept
//! out of the level as a carried vehicle is until then.

use super::grid::SPARE_SLOTS;
use crate::{Condition, MountId, PlayerId, RiderId, World};

/// Carries the spares that nobody has.
const NOBODY: PlayerId = PlayerId(0);
/// The share of the colour wheel from one player's paint to the next. The golden angle keeps any number apart.
const HUE_STEP: f32 = 0.382;

impl World {
    /// If `player` is at the wheel on pole, puts by a copy of that car for each other player.
    pub fn add_spare_cars(&mut self, player: RiderId) {
        let on_pole = self.race.as_ref().filter(|race| race.spare_cars.is_empty()).and_then(|race| race.on_pole(self));
        let Some(car) = self.mount_driven_by(player).filter(|id| on_pole == Some(*id)).and_then(|id| self.mount(id))
        else {
            return;
        };
        let (name, asset, at) = (car.name().to_owned(), car.asset().to_owned(), car.transform());
        let (vehicle, condition) = (car.vehicle().clone(), car.condition().clone());
        for number in 2..2 + SPARE_SLOTS {
            let id = self.add_mount(&format!("{name}_{number}"), &asset, vehicle.clone(), at);
            self.set_condition(id, Condition { carried_by: Some(NOBODY), ..condition.clone() });
            self.race.iter_mut().for_each(|race| race.spare_cars.push(id));
        }
    }

    pub fn is_spare_car(&self, id: MountId) -> bool {
        self.race.as_ref().is_some_and(|race| race.spare_cars.contains(&id))
    }

    /// The first player has the level's own car.
    fn spare_car(&self, number: usize) -> Option<MountId> {
        self.race.as_ref()?.spare_cars.get(number.checked_sub(2)?).copied()
    }

    /// Puts the car of the player of this `number` on the grid, as good as new, unless it is out already. There is none
    /// if the level has no spares, or its grid is full.
    pub fn bring_out_spare_car(&mut self, number: usize) -> Option<MountId> {
        let id = self.spare_car(number)?;
        let Some(car) = self.any_mount(id).filter(|car| car.is_carried()) else { return Some(id) };
        let (paint, lights) = (Some(paint(number)), car.condition().lights);
        let condition = Condition { paint, lights, ..Condition::new(&car.vehicle().upkeep) };
        let slot = self.race.as_ref()?.free_slot(self, id)?;
        self.place_mount(id, slot);
        self.set_condition(id, condition);
        self.race.iter_mut().filter(|race| race.countdown > 0.0).for_each(|race| race.guests.push(id));
        Some(id)
    }

    /// Takes that car off the road again, unless someone else is driving it.
    pub fn put_away_spare_car(&mut self, number: usize) {
        let is_driven = |id: &MountId| self.riders().any(|rider| self.mount_driven_by(rider.id()) == Some(*id));
        let Some(car) = self.spare_car(number).filter(|id| !is_driven(id)).and_then(|id| self.mount(id)) else {
            return;
        };
        let (id, condition) = (car.id(), Condition { carried_by: Some(NOBODY), ..car.condition().clone() });
        self.set_condition(id, condition);
        self.race.iter_mut().for_each(|race| race.guests.retain(|guest| *guest != id));
    }
}

/// A strong colour, in sRGB.
fn paint(number: usize) -> [u8; 3] {
    let hue = HUE_STEP * number as f32;
    [0.0, 2.0, 1.0].map(|third: f32| {
        let share = (((hue + third / 3.0).fract() * 6.0 - 3.0).abs() - 1.0).clamp(0.0, 1.0);
        (30.0 + 190.0 * share) as u8
    })
}
