//! Decides what the HUD says.

use egui::{Align2, Color32, Painter};
use glam::Vec3;
use paddock_sim::{Mount, MountId, Phase, Race, Standing};

use super::Play;
use crate::game::{Fit, Home, title};
use crate::hud::menu::Pointed;
use crate::hud::race::{Board, Row, lap_time};
use crate::hud::{self, markers, panels};
use crate::render::Camera;
use crate::stats::Stats;

/// Seconds of play for which the way to the help is shown.
const HINT_TIME: f64 = 12.0;

/// Seconds for which a finished lap's time stays up.
const LAP_TIME_SHOWN: f32 = 3.0;

/// Metres above another player's feet at which they are named, and by which that is less above their hips.
const TAG_HEIGHT: f32 = 2.0;
const TAG_DROP: f32 = 0.8;

impl Play {
    pub(super) fn paint(&self, painter: &Painter, camera: &Camera, stats: &Stats) {
        let game = &self.game;
        for marker in game.markers() {
            let colour = match marker.fit {
                Fit::Free => hud::GOOD,
                Fit::Blocked => hud::BAD,
                Fit::Taken => hud::TAKEN,
            };
            let ends = [marker.radius, marker.height - marker.radius].map(|up| marker.feet + Vec3::Y * up);
            markers::capsule(painter, camera, ends, marker.radius, colour);
        }
        match game.home() {
            // The tuning panel is for a paused game too, and what it changes should be in plain sight.
            home if home.is_none() || game.shown().tuning => {
                if game.shown().hud {
                    self.paint_instruments(painter, camera);
                }
            }
            home => {
                if home == Some(Home::Pause) {
                    panels::dim(painter);
                }
                if let Some(race) = game.world().race().filter(|_| home == Some(Home::Results)) {
                    self.paint_results(painter, race);
                }
                game.notice().into_iter().for_each(|(text, _)| panels::notice(painter, text));
            }
        }
        if let Some(cause) = game.build_fault() {
            panels::warning(painter, &crate::reload::kept(cause));
        }
        if let Some(rows) = game.help() {
            panels::help(painter, &rows, if game.paused() { Align2::RIGHT_CENTER } else { Align2::CENTER_CENTER });
        }
        if game.shown().stats {
            panels::stats(painter, stats);
        }
        if game.console().open {
            panels::console(painter, game.console().log.iter().map(String::as_str), &game.console().line);
        }
    }

    pub(super) fn show_tuning(&mut self, painter: &Painter) {
        let is_shown = self.game.shown().tuning && !self.game.console().open;
        let Some((asset, tune)) = is_shown.then(|| self.game.tune().ok()).flatten() else { return };
        for request in hud::tuning::show(painter, asset, &tune, self.game.tuning()) {
            // The panel shows why a request was refused.
            let _ = self.game.request_tuning(request);
        }
    }

    pub(super) fn show_menu(&mut self, painter: &Painter) {
        let Some(menu) = self.game.menu().filter(|_| !self.game.console().open) else { return };
        let is_alone = self.game.home().is_some() && !self.game.shown().tuning;
        let side = if is_alone { Align2::LEFT_CENTER } else { Align2::RIGHT_CENTER };
        let title_size = if is_alone { 34.0 } else { 23.0 };
        match hud::menu::show(painter, &menu, &self.game.menu_keys(), side, title_size) {
            Some(Pointed::At(row)) => self.game.point_at(row),
            Some(Pointed::Chose(row)) => self.game.choose(row),
            Some(Pointed::Slid(row, share)) => {
                self.game.point_at(row);
                self.game.slide_to(share);
            }
            None => {}
        }
    }

    fn paint_instruments(&self, painter: &Painter, camera: &Camera) {
        let game = &self.game;
        let mount = game.mount().filter(|_| game.rider().phase() == Phase::Seated);
        if let Some(mount) = mount.filter(|mount| mount.telemetry().redline_rpm > 0.0 || mount.telemetry().speed != 0.0)
        {
            hud::dial::paint(painter, mount.telemetry());
            hud::dial::gauges(painter, &mount.vehicle().upkeep, mount.condition(), self.game.food());
        }
        if let Some(race) = game.world().race().filter(|_| !game.shown().tuning) {
            self.paint_race(painter, race, mount);
        }
        for (number, rider) in game.others() {
            let Some(state) = self.drawn.rider(rider) else { continue };
            // One who shares the player's mount is in plain sight.
            if state.seat.is_none_or(|seat| Some(seat.mount) != mount.map(Mount::id)) {
                let over = state.transform.translation + Vec3::Y * (TAG_HEIGHT - TAG_DROP * state.seated);
                markers::tag(painter, camera, over, &game.name_of((number, rider)));
            }
        }
        if let Some(prompt) = game.prompt() {
            markers::prompt(painter, camera, prompt.at, prompt.key.as_deref(), &prompt.text);
        }
        if let Some((text, seconds_left)) = game.notice() {
            let mut fading = painter.clone();
            fading.set_opacity(seconds_left * 3.0);
            panels::notice(&fading, text);
        } else if let Some(hint) = game.hint() {
            panels::hint(painter, &hint);
        } else if let Some(key) = game.help_key().filter(|_| game.played() < HINT_TIME && self.cli.is_interactive()) {
            panels::hint(painter, &format!("{key} shows the keys"));
        }
    }

    fn paint_race(&self, painter: &Painter, race: &Race, mount: Option<&Mount>) {
        let (world, own_mount) = (self.game.world(), mount.map(Mount::id));
        let own = own_mount.and_then(|id| race.standing(id));
        if let Some(followed) = own.map(|(_, standing)| standing).or(race.standings().first()) {
            let row = |(place, standing): (usize, &Standing)| {
                let detail = match (standing.finish_time, place) {
                    (Some(seconds), _) => lap_time(seconds),
                    (None, 0) if standing.behind >= 0.0 => standing.best_lap().map(lap_time).unwrap_or_default(),
                    (None, _) if standing.behind != 0.0 => format!("{:+.1}", standing.behind),
                    (None, _) => String::new(),
                };
                self.row(standing, detail)
            };
            let lap = followed.lap_times.len() as u32 + 1;
            let board = Board {
                progress: match race.laps() {
                    _ if !race.course().closed() => {
                        ("KM", format!("{:.1}", followed.covered.clamp(0.0, race.timing().lap_length) / 1000.0))
                    }
                    0 => ("LAP", lap.to_string()),
                    laps => ("LAP", format!("{}/{laps}", lap.min(laps))),
                },
                best: self.game.time_trial().best().filter(|_| mount.is_some()).map(|best| lap_time(best.time)),
                clock: if followed.finish_time.is_some() { "Finished".to_owned() } else { lap_time(followed.lap_time) },
                rows: race.standings().iter().enumerate().map(row).collect(),
            };
            hud::race::standings(painter, &board);
        }
        if let Some(map) = self.map.as_ref().filter(|_| mount.is_some()) {
            let others = race.standings().iter().filter(|standing| Some(standing.mount) != own_mount);
            let cars = others
                .filter_map(|it| Some((world.mount(it.mount)?.transform().translation, self.colour_of(it.mount))));
            let player = self.game.rider().state().transform;
            map.paint(painter, cars, (player.translation, player.forward()));
        }
        let near_the_line = |mount: &Mount| {
            let mut grid = race.standings().iter().filter_map(|standing| world.mount(standing.mount));
            grid.any(|car| car.transform().translation.distance(mount.transform().translation) < 30.0)
        };
        match (race.countdown(), own) {
            (Some(seconds), _) if mount.is_some_and(near_the_line) => {
                panels::banner(painter, &seconds.ceil().to_string(), false)
            }
            (_, Some((_, standing))) if standing.cut => panels::banner(painter, "Short cut: go back, or reset", true),
            (_, Some((_, standing))) if standing.wrong_way => panels::banner(painter, "Wrong way", true),
            (_, Some((place, standing))) if standing.finish_time.is_some() => {
                panels::banner(painter, &format!("Finished {place} of {}", race.standings().len()), false);
            }
            (_, Some((_, standing)))
                if standing.splits.last().is_some_and(|at| standing.lap_time - at < LAP_TIME_SHOWN) =>
            {
                let (split, gap) = (standing.splits[standing.splits.len() - 1], self.game.time_trial().split_gap());
                let text = lap_time(split) + &gap.map(|gap| format!("  {gap:+.2}")).unwrap_or_default();
                panels::banner(painter, &text, false);
            }
            (_, Some((_, standing))) if standing.lap_time < LAP_TIME_SHOWN => {
                standing
                    .lap_times
                    .last()
                    .into_iter()
                    .for_each(|seconds| panels::banner(painter, &lap_time(*seconds), false));
            }
            _ => {}
        }
    }

    fn paint_results(&self, painter: &Painter, race: &Race) {
        let winner = race.standings().first().and_then(|standing| standing.finish_time).unwrap_or_default();
        let row = |(place, standing): (usize, &Standing)| {
            let time = match (standing.finish_time, place) {
                (Some(seconds), 0) => lap_time(seconds),
                (Some(seconds), _) if seconds - winner < 60.0 => format!("+{:.2}", seconds - winner),
                (Some(seconds), _) => format!("+{}", lap_time(seconds - winner)),
                (None, _) if !race.course().closed() => format!("{:.1} km", standing.covered.max(0.0) / 1000.0),
                (None, _) => format!("lap {}/{}", standing.lap_times.len() + 1, race.laps()),
            };
            (self.row(standing, time), standing.best_lap().map(lap_time).unwrap_or_default())
        };
        hud::results::paint(painter, &race.standings().iter().enumerate().map(row).collect::<Vec<_>>());
    }

    fn row(&self, standing: &Standing, detail: String) -> Row {
        let is_player = self.game.mount().is_some_and(|mount| mount.id() == standing.mount);
        let name = match standing.driver.clone().or_else(|| self.game.other_driver(standing.mount)) {
            Some(name) => name,
            None if is_player => "You".to_owned(),
            None => title(&standing.name),
        };
        Row { name, colour: self.colour_of(standing.mount), detail, is_player }
    }

    fn colour_of(&self, mount: MountId) -> Color32 {
        self.colours.get(&mount).map_or(Color32::WHITE, |colour| hud::shown(*colour))
    }
}
