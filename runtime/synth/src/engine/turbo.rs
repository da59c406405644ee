//! A turbocharger: it spools up behind the throttle and whistles, and vents its boost when the throttle shuts.

use super::Running;
use crate::block::{BLOCK, Block, Glide, INDEX, flush, map, mix, sine};
use crate::dsp::{Dice, Svf, Tuning, White};
use crate::wiring::{Control, Sources, Wiring};

/// Time constants in seconds: of the shaft gaining and losing speed, and of the valve emptying the pipes.
const SPOOL_UP: f32 = 0.5;
const SPOOL_DOWN: f32 = 0.7;
const VENT: f32 = 0.11;
/// The engine speed that gives full boost.
const FULL_BOOST_RPM: f32 = 6000.0;

#[derive(Clone)]
pub(super) struct Turbo {
    amount: Control,
    pitch: Control,
    blow_off: Control,
    anti_lag: Control,
    rate: f32,
    /// The shaft's speed and the pressure that it has built, each from 0 to 1.
    spool: Option<f32>,
    boost: f32,
    turns: f32,
    whistle_level: Glide,
    air: White,
    valve: Svf,
    vent_level: Glide,
}

impl Turbo {
    pub(super) fn new(wiring: &mut Wiring, dice: &mut Dice) -> Self {
        Self {
            amount: wiring.control("turbo"),
            pitch: wiring.control("turbo_pitch"),
            blow_off: wiring.control("blow_off"),
            anti_lag: wiring.control("anti_lag"),
            rate: wiring.rate,
            spool: None,
            boost: 0.0,
            turns: 0.0,
            whistle_level: Glide::default(),
            air: White::new(dice, wiring.rate),
            valve: Svf::default(),
            vent_level: Glide::default(),
        }
    }

    pub(super) fn add(&mut self, sources: &Sources, running: &Running, out: &mut Block) {
        if self.amount.highest() == 0.0 {
            return;
        }
        let (amount, seconds) = (self.amount.value(sources), BLOCK as f32 / self.rate);
        // Fuel that burns in the manifold drives the turbine too.
        let heat = running.load.max(self.anti_lag.value(sources) * running.hot());
        let driven = heat * (running.rpm / FULL_BOOST_RPM).min(1.0);
        let spool = self.spool.get_or_insert(driven);
        *spool = flush(*spool + (driven - *spool) * seconds / if driven > *spool { SPOOL_UP } else { SPOOL_DOWN });
        let spool = *spool;

        let step = self.pitch.value(sources) * (0.25 + 0.75 * spool) / self.rate;
        let whistle = map(&INDEX, |index| sine(index * step + self.turns));
        self.turns = (self.turns + step * BLOCK as f32).fract();
        let audible = if step < 0.48 { amount } else { 0.0 };
        mix(out, &whistle, &self.whistle_level.to(0.03 * audible * spool * spool * running.heard.bay));

        let venting = heat < 0.25;
        self.boost = if venting { flush(self.boost * (1.0 - seconds / VENT)) } else { self.boost.max(spool) };
        let mut rush = self.air.block();
        self.valve.process([(1800.0 + 2600.0 * self.boost) / self.rate, 1.6], Tuning::bandpass, &mut rush);
        let vent = if venting { self.blow_off.value(sources) * amount.sqrt() * self.boost } else { 0.0 };
        mix(out, &rush, &self.vent_level.to(0.7 * vent * running.heard.bay));
    }
}
