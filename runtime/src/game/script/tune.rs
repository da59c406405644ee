//! The `tune` command and the `tune.` facts.

use super::condition::Value;
use super::words::{Result, Words, unknown};
use crate::game::{Game, TuneRequest};
use crate::tuning::{Knob, Unit};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum TuneCommand {
    /// The value is read once the knob, and so its unit, is known.
    Set(String, String),
    /// With no name, all of them.
    Reset(Option<String>),
    List,
    Print,
    Save,
}

impl TuneCommand {
    pub(super) fn read(words: &mut Words) -> Result<Self> {
        let first = words.word("what to tune")?;
        Ok(match first.to_lowercase().as_str() {
            "reset" => Self::Reset(words.word("").ok()),
            "list" => Self::List,
            "print" => Self::Print,
            "save" => Self::Save,
            _ => Self::Set(first, [vec![words.word("a value")?], words.rest()].concat().join(" ")),
        })
    }
}

impl Game {
    /// Whether it has finished. Only a save takes time.
    pub(super) fn perform_tune(&mut self, command: &TuneCommand, begun: bool) -> Result<bool> {
        let request = match command {
            TuneCommand::Set(name, value) => {
                let knob = self.knob(name)?;
                self.request_tuning(TuneRequest::Open(knob.section))?;
                TuneRequest::Set(knob.name, knob.unit.read(value)?)
            }
            TuneCommand::Reset(Some(name)) => TuneRequest::Set(name.clone(), self.knob(name)?.built),
            TuneCommand::Reset(None) => TuneRequest::ResetAll,
            TuneCommand::Print => TuneRequest::Print,
            TuneCommand::List => {
                let line = |knob: &Knob| format!("{} = {}", knob.name, knob.unit.text(knob.value));
                let lines: Vec<_> = self.tune()?.1.knobs().iter().map(line).collect();
                self.print(lines.join("\n"));
                return Ok(true);
            }
            TuneCommand::Save if !begun => TuneRequest::Save,
            TuneCommand::Save => {
                let failure = self.tuning().status.clone().and_then(std::result::Result::err);
                return failure.map_or(Ok(!self.tuning().is_saving()), Err);
            }
        };
        self.request_tuning(request).map(|()| *command != TuneCommand::Save)
    }

    /// `name` is what follows `tune.`.
    pub(super) fn tune_fact(&self, name: &str) -> Result<Value> {
        if name == "changes" {
            return Ok(self.tune()?.1.changes().len().into());
        }
        let knob = self.knob(name)?;
        Ok(if knob.unit == Unit::SWITCH { (knob.value != 0.0).into() } else { Value::Number(knob.value) })
    }

    fn knob(&self, name: &str) -> Result<Knob> {
        let (asset, tune) = self.tune()?;
        let names = tune.knobs().iter().map(|knob| &knob.name);
        tune.knob(name).cloned().ok_or_else(|| unknown(&format!("number of `{asset}` to tune called"), name, names))
    }
}
