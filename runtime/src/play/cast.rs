//! The figures of a scene: mounts with their paint and lamps, riders, lifts, and a vehicle that is being placed.

use anyhow::Result;
use glam::{Vec3, Vec4};
use paddock_formats::model::{Light, Model};
use paddock_presentation::{ghost, livery};
use paddock_rig::Head;

use super::Play;
use crate::figures::{VehiclePose, main_colour};
use crate::game::Frame;
use crate::render::{Beam, Figure, Presence, Renderer};

/// What a vehicle that is being placed wears all over: where it fits, and where it does not.
const BERTHS: [Vec4; 2] = [Vec4::new(0.05, 0.75, 0.2, 0.0), Vec4::new(0.9, 0.03, 0.02, 0.0)];
/// What the ghost of a best run wears all over.
const GHOST: Vec3 = Vec3::new(0.55, 0.8, 1.0);

#[derive(Default)]
pub(super) struct Cast {
    pub(super) figures: Vec<Figure>,
    pub(super) lights: Vec<Light>,
    pub(super) beams: Vec<Beam>,
}

impl Play {
    pub(super) fn cast(
        &mut self,
        renderer: &mut Renderer,
        frame: &Frame,
        alpha: f32,
        first_person: bool,
    ) -> Result<Cast> {
        let mut cast = Cast::default();
        self.add_mounts(renderer, frame, &mut cast)?;
        let world = self.game.world();
        for rider in world.riders() {
            let Some(posed) = self.riders.pose(world, frame, rider, alpha) else { continue };
            let versions: &[_] = match first_person && rider.id() == self.game.player() {
                true => &[(Head::Hidden, Presence::SeenOnly), (Head::Shown, Presence::ShadowOnly)],
                false => &[(Head::Shown, Presence::Whole)],
            };
            for &(head, presence) in versions {
                let posture = (posed.frame.affine(), &posed.posture);
                let figure = self.figures.rider(renderer, (rider.rig(), posed.character), posture, head)?;
                cast.figures.push(Figure { presence, ..figure });
            }
        }
        for (lift, at) in world.lifts().iter().zip(&frame.lifts) {
            let figure = self.figures.grouped(renderer, (&lift.spec().asset, &Model::default()), &[])?;
            cast.figures.push(Figure { transform: at.affine(), ..figure });
        }
        if let Some((mount, berth)) = self.game.preview() {
            let mut figure = self.figures.grouped(renderer, (mount.asset(), &mount.vehicle().model), &[])?;
            figure.materials.fill(BERTHS[usize::from(berth.refusal.is_some())]);
            cast.figures.push(Figure { transform: berth.transform.affine(), presence: Presence::SeenOnly, ..figure });
        }
        if let Some((mount, at, opacity)) = ghost(self.game.time_trial(), world, self.game.player(), alpha) {
            let mut figure = self.figures.grouped(renderer, (mount.asset(), &mount.vehicle().model), &[])?;
            figure.materials.fill(GHOST.extend(-opacity));
            cast.figures.push(Figure { transform: at.affine(), presence: Presence::Ghost, ..figure });
        }
        Ok(cast)
    }

    fn add_mounts(&mut self, renderer: &mut Renderer, frame: &Frame, cast: &mut Cast) -> Result<()> {
        for (mount, now) in self.game.world().mounts().zip(&frame.mounts) {
            let (vehicle, (mut colours, number_shift)) = (mount.vehicle(), livery(&self.level, mount));
            if let Some(paint) = self.game.paint_of(mount) {
                let paint = Vec3::from(paint.map(egui::ecolor::linear_f32_from_gamma_u8));
                colours.extend(vehicle.upkeep.paint.iter().map(|material| (material.clone(), paint)));
                self.colours.insert(mount.id(), paint);
            }
            let state = now.state(mount);
            let pose = VehiclePose {
                transform: now.transform.affine(),
                groups: &vehicle.model.group_transforms(&now.groups),
                colours: &colours,
                number_shift,
                lamps: state.lamps(mount.condition().lights),
            };
            let figure = self.figures.vehicle(renderer, (mount.asset(), vehicle), &pose)?;
            self.colours.entry(mount.id()).or_insert_with(|| main_colour(renderer, &figure, vehicle));
            cast.figures.push(figure);
            for lamp in state.lights(pose.lamps.headlights) {
                let light = Light {
                    position: lamp.position,
                    colour: lamp.colour,
                    intensity: lamp.intensity,
                    range: lamp.range,
                };
                match lamp.direction {
                    Some(direction) => cast.beams.push(Beam { light, direction }),
                    None => cast.lights.push(light),
                }
            }
        }
        Ok(())
    }
}
