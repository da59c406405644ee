//! What moves: the vehicles, the player and the racers, and where each starts.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Quat, Vec3};
use indexmap::{IndexMap, IndexSet};
use paddock_formats::collision::Shape;
use paddock_formats::level::{Line, Placement, Player, Race, Racer, USUAL_PACE};
use paddock_formats::livery::{LAST_NUMBER, NUMBER};
use paddock_formats::motion::Resting;
use paddock_formats::track::Slot;
use paddock_pipeline::memo::Key;
use paddock_pipeline::scene::Pose;
use paddock_pipeline::{Diagnostic, Job, Kind, Named, Result, Span, Spanned};
use serde::{Deserialize, Serialize};

use super::land::{self, Land};
use super::plan::Footprint;
use super::spec::{Lint, PlayerSpec, RaceSpec, VehicleSpec};
use crate::checks::Checks;
use crate::palette::Palette;
use crate::vehicle::{self, BEHAVIOUR, Placing};

/// About as many as the simulation can step in real time on two cores.
const MOST_VEHICLES: usize = 1000;
/// Metres above and below a tyre within which it looks for the land.
const TYRE_REACH: f32 = 0.5;
/// Metres. With one tyre further off the plane of the rest it is on a rail or over an edge, and the linter says so.
const MOST_WARP: f32 = 0.25;
/// Metres of road that each finisher takes up.
const PARKING: f32 = 8.0;

/// What the level needs to know of a vehicle's recipe.
#[derive(Serialize, Deserialize)]
pub(super) struct Body {
    pub colliders: Vec<Shape>,
    pub footprint: Footprint,
    materials: IndexSet<String>,
    paint: Vec<String>,
    /// Where its tyres touch the ground.
    tyres: Vec<Vec3>,
}

impl Body {
    fn measure(job: &Job, palette: &Palette) -> Result<Self> {
        let (built, Placing { tyres, livery, paint }) = vehicle::measure(job, palette)?;
        Ok(Self {
            colliders: built.model.colliders.into_values().map(|collider| collider.shape).collect(),
            footprint: Footprint::of(&built.scene.merged("")),
            materials: built.scene.materials.into_keys().chain(livery).collect(),
            paint,
            tyres,
        })
    }
}

/// Someone or something at the start of play.
pub(super) struct Spawn {
    pub name: String,
    pub span: Span,
    pub pose: Pose,
    /// With its asset's name. The player has none.
    pub vehicle: Option<(String, Arc<Body>)>,
    pub colours: IndexMap<String, Vec3>,
    pub allow: Vec<Lint>,
    pub is_racer: bool,
}

pub(super) struct Cast<'a> {
    job: &'a Job<'a>,
    palette: &'a Palette,
    land: &'a Land,
    /// The track whose grid is used: the race's, or else the first.
    track: Option<&'a str>,
    bodies: HashMap<String, Arc<Body>>,
    pub spawns: Vec<Spawn>,
}

impl<'a> Cast<'a> {
    pub(super) fn new(
        job: &'a Job,
        palette: &'a Palette,
        land: &'a Land,
        race: Option<&RaceSpec>,
        checks: &mut Checks,
    ) -> Self {
        let names = || land.tracks.keys().map(String::as_str);
        let track = match race.and_then(|race| race.track.as_ref()) {
            Some(wanted) => {
                checks.ok(names().find(|name| *name == wanted.trim_start_matches("builtin:")).ok_or_else(|| {
                    Diagnostic::unknown(&wanted.span, "track", wanted, names())
                        .hint("it must be one of the level's `tracks`")
                        .into()
                }))
            }
            None => names().next(),
        };
        Self { job, palette, land, track, bodies: HashMap::new(), spawns: Vec::new() }
    }

    pub(super) fn vehicles(&mut self, specs: &Named<VehicleSpec>, checks: &mut Checks) -> IndexMap<String, Placement> {
        let mut placements = IndexMap::new();
        if let Some((name, _)) = specs.get_index(MOST_VEHICLES) {
            checks.fault(Diagnostic::error(&name.span, format!("a level holds at most {MOST_VEHICLES} vehicles")));
            return placements;
        }
        for (name, spec) in specs {
            let (position, heading) = match &spec.grid {
                Some(grid) if spec.at.is_some() || spec.heading.is_some() => {
                    let error =
                        Diagnostic::error(&grid.span, "a grid slot already says where a vehicle stands and faces");
                    checks.fault(error.hint("remove `grid`, or else `at` and `heading`"));
                    Default::default()
                }
                Some(grid) => checks.ok(self.slot(grid.value as usize, &grid.span)).unwrap_or_default(),
                None => {
                    (self.land.position(land::checked(spec.at.as_ref(), checks)), spec.heading.unwrap_or_default().0)
                }
            };
            let spawned = self.spawn(name, &spec.vehicle, &spec.colours, &spec.allow, (position, heading));
            let (asset, colours, resting) = checks.ok(spawned).unwrap_or_default();
            let (position, rotation) = resting.map_or((position, None), |it| (it.position, Some(it.rotation)));
            let number = self.number(&spec.vehicle, spec.number.as_ref(), checks);
            placements.insert(name.value.clone(), Placement { asset, position, heading, rotation, colours, number });
        }
        placements
    }

    pub(super) fn player(
        &mut self,
        spec: &Spanned<PlayerSpec>,
        vehicles: &IndexMap<String, Placement>,
        checks: &mut Checks,
    ) -> Player {
        let rig = self.job.need(&spec.rig, Kind::Rig);
        if let Some(name) = &spec.seated_in {
            let unknown = || Diagnostic::unknown(&name.span, "vehicle", name, vehicles.keys().map(String::as_str));
            let hinted = || unknown().hint("it must be a key of the level's `vehicles`").into();
            let vehicle = checks.ok(vehicles.get(name.as_str()).ok_or_else(hinted));
            let (position, heading) = vehicle.map(|vehicle| (vehicle.position, vehicle.heading)).unwrap_or_default();
            return Player { rig, position, heading, seated_in: Some(name.value.clone()) };
        }
        let (position, heading) = (self.land.position(land::checked(spec.at.as_ref(), checks)), spec.heading.0);
        self.spawns.push(Spawn {
            name: "player".to_owned(),
            span: spec.at.as_ref().map_or(&spec.span, |at| &at.span).clone(),
            pose: upright(position, heading),
            vehicle: None,
            colours: IndexMap::new(),
            allow: spec.allow.clone(),
            is_racer: false,
        });
        Player { rig, position, heading, seated_in: None }
    }

    pub(super) fn race(&mut self, spec: &RaceSpec, player: &Player, checks: &mut Checks) -> Race {
        let (mut racers, first) = (IndexMap::new(), self.spawns.len());
        // Pole is left for the player.
        for (number, (name, racer)) in (2..).zip(&spec.racers.value) {
            if self.slot(1, &name.span).is_ok() && self.slot(number, &name.span).is_err() {
                let warning = Diagnostic::warning(&name.span, format!("the grid is full, so `{name}` does not race"));
                self.job.report(
                    warning.hint("raise the track's `race.grid_slots`, if the road has room for more behind its start"),
                );
                continue;
            }
            let Some((position, heading)) = checks.ok(self.slot(number, &name.span)) else { break };
            let spawned = self.spawn(name, &racer.vehicle, &racer.colours, &racer.allow, (position, heading));
            let (vehicle, colours, _) = checks.ok(spawned).unwrap_or_default();
            let rig = racer.rig.as_ref().map_or_else(|| player.rig.clone(), |rig| self.job.need(rig, Kind::Rig));
            let (line, pace) = (racer.line.unwrap_or(Line::Racing), checks.or(&racer.pace, USUAL_PACE, 0.1..=1.0));
            let number = self.number(&racer.vehicle, racer.number.as_ref(), checks);
            racers.insert(name.value.clone(), Racer { vehicle, rig, line, pace, colours, number });
        }
        self.spawns[first..].iter_mut().for_each(|spawn| spawn.is_racer = true);
        if spec.racers.is_empty() {
            checks.ok(self.slot(1, &spec.racers.span));
        }
        let laps = checks.or(&spec.laps, 1.0, 1.0..=1000.0) as u32;
        let interval = checks.or(&spec.interval, 0.0, 0.0..=600.0);
        self.check_run_out(1 + racers.len(), &spec.racers.span);
        Race { track: self.track.unwrap_or_default().to_owned(), laps, interval, racers }
    }

    /// Finishers queue back from an open road's end, and would block its finish if that were too near.
    fn check_run_out(&self, cars: usize, span: &Span) {
        let Some(track) = self.track.map(|name| &self.land.tracks[name]).filter(|track| !track.closed) else { return };
        let room = track.length - track.checkpoints.last().map_or(0.0, |finish| finish.distance);
        if room < PARKING * cars as f32 && span.is_in_project() {
            let message = format!(
                "the road has {room:.0} m past its finish, and {cars} cars need {:.0} m to stop in",
                PARKING * cars as f32
            );
            self.job.report(
                Diagnostic::warning(span, message).hint("move the track's `race.finish` back, or make its road longer"),
            );
        }
    }

    /// The position and heading of grid slot `number`, counting from 1.
    fn slot(&self, number: usize, span: &Span) -> Result<(Vec3, f32)> {
        let Some(track) = self.track else {
            return Err(Diagnostic::error(span, "there is no starting grid")
                .hint("list a track under `tracks`")
                .into());
        };
        let grid = &self.land.tracks[track].grid;
        match number.checked_sub(1).and_then(|index| grid.get(index)) {
            Some(&Slot { position, heading, .. }) => Ok((position, heading)),
            None => {
                let error = Diagnostic::error(span, format!("the grid of `{track}` has no slot {number}"));
                Err(error.hint(format!("it has {}, counted from 1, and racers start behind pole", grid.len())).into())
            }
        }
    }

    /// Adds a vehicle's spawn, and returns its asset's name, its own colours, and how it rests if that is on a slope.
    fn spawn(
        &mut self,
        name: &Spanned<String>,
        vehicle: &Spanned<String>,
        colours: &Named<Spanned<String>>,
        allow: &[Lint],
        (position, heading): (Vec3, f32),
    ) -> Result<(String, IndexMap<String, Vec3>, Option<Resting>)> {
        if self.spawns.iter().any(|other| other.vehicle.is_some() && other.name == name.value) {
            let error = Diagnostic::error(&name.span, format!("`{name}` is also the name of one of the `vehicles`"));
            return Err(error.hint("rename one of them").into());
        }
        let body = self.body(vehicle)?;
        let colour = |(material, colour): (&Spanned<String>, &Spanned<String>)| {
            let is_worn = body.materials.contains(material.as_str());
            let is_paint = !is_worn && material.value == "paint" && !body.paint.is_empty();
            if !is_worn && !is_paint {
                let error = Diagnostic::unknown(
                    &material.span,
                    "material",
                    material,
                    body.materials.iter().map(String::as_str),
                );
                return Err(error.hint(format!("it must be one that `{vehicle}` wears")).into());
            }
            let names = if is_paint { body.paint.clone() } else { vec![material.value.clone()] };
            Ok(names.into_iter().zip(std::iter::repeat(self.palette.colour(colour)?)))
        };
        let colours: IndexMap<_, _> =
            colours.iter().map(colour).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        let asset = self.job.need(vehicle, Kind::Vehicle);
        let level = Quat::from_rotation_y(heading);
        let resting = Resting::on(|near| self.land.height_near(near, TYRE_REACH), &body.tyres, position, heading)
            .filter(|it| it.warp <= MOST_WARP && body.tyres.iter().any(|tyre| it.is_above(position + level * *tyre)));
        let tilted = |it: Resting| Pose { translation: it.position, rotation: it.rotation, scale: 1.0 };
        self.spawns.push(Spawn {
            name: name.value.clone(),
            span: name.span.clone(),
            pose: resting.map_or(upright(position, heading), tilted),
            vehicle: Some((asset.clone(), body)),
            colours: colours.clone(),
            allow: allow.to_vec(),
            is_racer: false,
        });
        Ok((asset, colours, resting))
    }

    /// The race number of a vehicle that has been spawned.
    fn number(&self, vehicle: &str, number: Option<&Spanned<u32>>, checks: &mut Checks) -> Option<u8> {
        let (number, body) = number.zip(self.bodies.get(vehicle))?;
        if number.value > 0 && !body.materials.iter().any(|material| material == NUMBER) {
            checks.fault(vehicle::no_place_for(number));
        }
        Some(checks.within(number, 0.0..=LAST_NUMBER.into()) as u8)
    }

    fn body(&mut self, vehicle: &Spanned<String>) -> Result<Arc<Body>> {
        if let Some(body) = self.bodies.get(vehicle.as_str()) {
            return Ok(body.clone());
        }
        let recipe = self.job.load_without(vehicle, Kind::Vehicle, &BEHAVIOUR)?;
        let palette = Palette::of_recipe::<vehicle::VehicleSpec>(self.job, &recipe, None)?;
        let body = Arc::new(palette.step(self.job, (Key::new("vehicle in a level"), &recipe), Body::measure)?);
        self.bodies.insert(vehicle.value.clone(), body.clone());
        Ok(body)
    }
}

fn upright(translation: Vec3, heading: f32) -> Pose {
    Pose { translation, rotation: Quat::from_rotation_y(heading), scale: 1.0 }
}
