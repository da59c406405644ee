//! The search for the best design.
//!
//! A pipe's length fits only when it is nearly right, and many sets of cylinders fit nearly as well as the best. So those
//! are sought from many starts, by the orders alone, with no noise and at a low sample rate. The best is then finished
//! with its noise and resonances. The work is counted in samples, so the result does not depend on the machine's speed.

use paddock_formats::sound::MAX_RESONANCES;
use paddock_pipeline::{Progress, Result};
use rand::Rng;

use super::descent::Fit;
use super::design::{BANK_OFFSET, Build, Design, NOISES, OVERRUN, PIPES, ROAD, TONE, TURBO};
use super::hearing::Told;
use super::profile::{THIRDS, band_centre};
use super::study::Study;

/// The samples to play in each half of the search, at an effort of one.
const ROUGH_WORK: f64 = 860e6;
const FINE_WORK: f64 = 330e6;
/// The lengths that are tried of each pipe.
const LENGTHS: [usize; 4] = [64, 24, 28, 16];
/// How many rough designs are kept to vary.
const KEPT: usize = 5;

/// Whether a resonance or a turbo has taken enough off the cost: a share, or so many squared decibels of a long recording.
fn is_worthwhile(with: &Fit, without: &Fit) -> bool {
    without.cost - with.cost > (0.02 * without.cost).min(15.0)
}

pub(super) struct Search<'a> {
    pub(super) rough: &'a Study,
    pub(super) fine: &'a Study,
    pub(super) told: Told,
    pub(super) effort: f64,
    pub(super) progress: &'a Progress,
}

/// The numbers that shape the orders.
fn shaping(design: &Design) -> Vec<usize> {
    let pipes = PIPES.filter(|pipe| *pipe != BANK_OFFSET || design.build.has_banks());
    pipes.chain(TONE).chain(design.cylinders()).chain(design.resonance_knobs()).collect()
}

/// The best of so many places of one number, evenly over its range from `offset` of a step.
fn scan(study: &Study, fit: Fit, index: usize, count: usize, offset: f64) -> Result<Fit> {
    let [low, high] = fit.design.knob(index).bounds();
    let at = |nth: usize| fit.design.clone().with(index, low + (high - low) * (nth as f64 + offset) / count as f64);
    let mut designs: Vec<Design> = (0..count).map(at).collect();
    if index == BANK_OFFSET {
        // As when the headers stay as they are.
        let later = |design: &Design| design.clone().delayed(design.value(index) - fit.design.value(index));
        designs.extend(designs.iter().map(later).collect::<Vec<_>>());
    }
    let best = fit.best_of(study, designs)?;
    Ok(fit.or_better(best))
}

fn with_new_cylinders(design: Design, spread: f64, dice: &mut impl Rng) -> Design {
    design.cylinders().fold(design, |design, index| design.with(index, dice.random_range(-spread..spread)))
}

impl Search<'_> {
    pub(super) fn run(&self) -> Result<Design> {
        let mut dice = paddock_pipeline::random::seeded("match");
        let (mut best, mut starts) = (None::<Fit>, self.find_pipes(&mut dice)?.into_iter());
        while best.is_none() || self.fine_share() < 0.85 {
            // Once each rough design has had its turn, the best so far is shaken.
            let shaken = |fit: &Fit| {
                let shake = |it: Design, at: usize| it.with(at, fit.design.places[at] + dice.random_range(-0.4..0.4));
                TONE.chain(fit.design.cylinders()).fold(fit.design.clone(), shake)
            };
            let Some(design) = starts.next().map(|fit| fit.design).or(best.as_ref().map(shaken)) else { break };
            best = Some(self.finish(design)?.or_better(best));
        }
        Ok(best.expect("there is a build for any count of cylinders").design)
    }

    fn rough_share(&self) -> f64 {
        self.rough.work() as f64 / (ROUGH_WORK * self.effort)
    }

    fn fine_share(&self) -> f64 {
        self.fine.work() as f64 / (FINE_WORK * self.effort)
    }

    fn report(&self, doing: &str) {
        let share = self.rough_share().min(1.0).midpoint(self.fine_share().min(1.0));
        self.progress.doing(&format!("{:>3.0}% {doing}", 100.0 * share));
    }

    fn scan_pipes(&self, mut fit: Fit, spared: Option<usize>, dice: &mut impl Rng) -> Result<Fit> {
        for pipe in shaping(&fit.design).into_iter().filter(|pipe| PIPES.contains(pipe) && Some(*pipe) != spared) {
            fit = scan(self.rough, fit, pipe, LENGTHS[pipe], dice.random())?;
        }
        Ok(fit)
    }

    /// Rough designs, best first.
    fn find_pipes(&self, dice: &mut impl Rng) -> Result<Vec<Fit>> {
        let builds = Build::all(self.told.cylinders, self.told.strokes);
        let descend = |fit: Fit, steps: usize| {
            let free = shaping(&fit.design);
            self.report("trying pipes and cylinders");
            fit.descend(self.rough, &free, steps)
        };
        // `splits` are the shares of the work after which that is tried.
        let (mut kept, mut round, mut splits) = (Vec::<Fit>::new(), 0, vec![0.85, 0.7, 0.55, 0.4, 0.3, 0.2]);
        while round < builds.len() || self.rough_share() < 1.0 {
            let parent = kept.get((dice.random::<f64>() * dice.random::<f64>() * kept.len() as f64) as usize);
            let is_early = round < builds.len() || self.rough_share() < 0.2;
            let fit = match parent.filter(|_| !is_early).map(|fit| fit.design.clone()) {
                None => {
                    let design = with_new_cylinders(Design::usual(builds[round % builds.len()].clone()), 0.8, dice);
                    let fit = self.scan_pipes(Fit::new(self.rough, design)?, None, dice)?;
                    self.scan_pipes(descend(fit, 4)?, None, dice)?
                }
                Some(_) if splits.pop_if(|share| self.rough_share() > *share).is_some() => {
                    self.split(&kept[0], &builds)?
                }
                Some(design) => self.vary(design, &builds, dice)?,
            };
            let mut fit = descend(fit, 4)?;
            if kept.first().is_none_or(|best| fit.cost < 1.3 * best.cost) {
                fit = descend(fit, 10)?;
            }
            kept.push(fit);
            kept.sort_by(|a, b| a.cost.total_cmp(&b.cost));
            kept.dedup_by(|worse, better| worse.design.build == better.design.build && worse.cost < 1.01 * better.cost);
            kept.truncate(KEPT);
            round += 1;
        }
        Ok(kept)
    }

    /// The first pipe to be found is often only the louder bank's. This seeks the other, shorter or longer, for each way
    /// in which the same cylinders could be shared between two banks.
    fn split(&self, fit: &Fit, builds: &[Build]) -> Result<Fit> {
        const OFFSETS: i32 = 12;
        let (found, mut all) = (&fit.design, Vec::new());
        let set = |design: Design, knob: usize, value: f64| design.with(knob, found.knob(knob).place(value));
        for build in builds.iter().filter(|it| it.has_banks() && it.split == found.build.split) {
            let repeats = |turn: &usize| build.banks.iter().cycle().skip(*turn).zip(&build.banks).all(|(a, b)| a == b);
            for turn in 0..(1..).find(repeats).unwrap_or_default() {
                let mut design = Design { build: build.clone(), ..found.clone() };
                design.places[found.cylinders()].rotate_left(2 * turn);
                all.extend((-OFFSETS..=OFFSETS).filter(|nth| *nth != 0).map(|nth| {
                    let offset = 0.8 * f64::from(nth) / f64::from(OFFSETS);
                    let first = (found.value(PIPES.start) + offset.min(0.0)).max(0.1);
                    set(set(design.clone(), PIPES.start, first), BANK_OFFSET, offset.abs())
                }));
            }
        }
        let best = fit.best_of(self.rough, all)?.unwrap_or_else(|| fit.clone());
        let free = shaping(&best.design);
        best.descend(self.rough, &free, 4)
    }

    /// A leap from a design to another part of the landscape.
    fn vary(&self, mut design: Design, builds: &[Build], dice: &mut impl Rng) -> Result<Fit> {
        let cylinders = design.cylinders();
        match dice.random_range(0..9) {
            // All the exhaust's pulses, against the intake's.
            8 => {
                let shifted = |nth: i32| {
                    let shift = |it: Design, at: usize| it.with(at, design.places[at] + 0.5 * f64::from(nth));
                    cylinders.clone().step_by(2).fold(design.clone(), shift)
                };
                let designs = (-6..=6).filter(|nth: &i32| nth.abs() > 1).map(shifted).collect();
                let fit = Fit::new(self.rough, design.clone())?;
                Ok(fit.best_of(self.rough, designs)?.unwrap_or(fit))
            }
            0 => self.scan_pipes(Fit::new(self.rough, design)?, None, dice),
            1 => {
                let pipe = dice.random_range(PIPES);
                let [low, high] = design.knob(pipe).bounds();
                let fit = Fit::new(self.rough, design.with(pipe, dice.random_range(low..high)))?;
                self.scan_pipes(fit, Some(pipe), dice)
            }
            2 => {
                design.build = builds[dice.random_range(0..builds.len())].clone();
                let fit = Fit::new(self.rough, with_new_cylinders(design, 1.0, dice))?;
                scan(self.rough, fit, BANK_OFFSET, LENGTHS[BANK_OFFSET], dice.random())
            }
            // Levels alone say little of which cylinder is first, or of the sign of their differences.
            3 | 4 => {
                let places = &mut design.places[cylinders.clone()];
                places.rotate_left(2 * dice.random_range(0..cylinders.len() / 2));
                if dice.random() {
                    places.as_chunks_mut::<2>().0.reverse();
                }
                let signs = [dice.random(), dice.random()].map(|flip: bool| if flip { -1.0 } else { 1.0 });
                let flip = |it: Design, at: usize| {
                    let place = it.places[at] * signs[(at - cylinders.start) % 2];
                    it.with(at, place)
                };
                Fit::new(self.rough, cylinders.clone().fold(design, flip))
            }
            _ => {
                let spread = dice.random_range(0.5..2.0);
                let designs = (0..24).map(|_| with_new_cylinders(design.clone(), spread, dice)).collect();
                let fit = Fit::new(self.rough, design)?;
                Ok(fit.best_of(self.rough, designs)?.unwrap_or(fit))
            }
        }
    }

    /// A rough design with its noise and resonances.
    fn finish(&self, design: Design) -> Result<Fit> {
        let study = self.fine;
        // Its growth is held steep at first, so that the engine has to account for all that is heard at low revs.
        let road: Vec<usize> = ROAD.skip(1).filter(|_| study.has_road()).collect();
        let mut noises: Vec<usize> = NOISES.chain(study.has_overrun().then_some(OVERRUN)).chain(road.clone()).collect();
        self.report("fitting the noise");
        let fit = Fit::new(study, design)?.descend(study, &road, 8)?;
        let mut fit = fit.descend(study, &[noises.clone(), TONE.collect()].concat(), 4)?;
        for round in 0..4 {
            self.report("fitting resonances");
            let most = 3 * (MAX_RESONANCES * (round + 2) / 4).min(MAX_RESONANCES);
            while fit.design.resonance_knobs().len() < most {
                let rung = self.add_resonance(&fit)?;
                if !is_worthwhile(&rung, &fit) {
                    break;
                }
                fit = rung;
            }
            // At one speed, a whistle cannot be told from a resonance. It is plainer once the tone is roughly right.
            if round < 2 && study.has_road() && !noises.contains(&TURBO.start) {
                let blown = Fit::new(study, fit.design.clone().with(TURBO.start, 1.0))?;
                let blown = scan(study, blown, TURBO.start + 1, 12, 0.5)?;
                let blown = blown.descend(study, &TURBO.chain(road.clone()).collect::<Vec<_>>(), 3)?;
                if is_worthwhile(&blown, &fit) {
                    fit = blown;
                    noises.extend(TURBO);
                }
            }
            noises.extend((round == 2 && study.has_road()).then_some(ROAD.start));
            let all = [shaping(&fit.design), noises.clone()].concat();
            fit = Fit::new(study, fit.design)?.descend(study, &all, 4)?;
            if self.fine_share() > 0.9 {
                break;
            }
        }
        Ok(fit)
    }

    fn add_resonance(&self, fit: &Fit) -> Result<Fit> {
        let tried =
            THIRDS.flat_map(|third| [-3.0, 3.0].map(|gain| fit.design.clone().ringing_at(band_centre(third), gain)));
        let rung = fit.best_of(self.fine, tried.collect())?.unwrap_or_else(|| fit.clone());
        // The road's noise may have been standing in for it.
        let free: Vec<usize> =
            rung.design.resonance_knobs().chain(ROAD.skip(1).filter(|_| self.fine.has_road())).collect();
        rung.descend(self.fine, &free, 6)
    }
}
