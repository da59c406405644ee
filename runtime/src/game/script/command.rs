//! The commands, and how each is written.

use std::path::PathBuf;

use glam::Vec2;
use paddock_sim::Aids;

use super::condition::Condition;
use super::tune::TuneCommand;
use super::words::{Place, Result, Words, unknown};
use crate::game::keys::{ACTIONS, Action, Key};

/// Seconds that a wait, a walk or a drive may take unless it says otherwise.
const PATIENCE: f32 = 30.0;

/// A camera that is placed by hand. It follows whatever its places are anchored to.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::game) struct FreeCamera {
    pub(in crate::game) eye: Place,
    pub(in crate::game) target: Place,
    pub(in crate::game) fov_y: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Overlay {
    Hud,
    Stats,
    Help,
    Tuning,
    Seats,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum PadPart {
    Left,
    Right,
    Throttle,
    Brake,
}

/// Where to put something, and which way round.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Stance {
    pub(super) place: Place,
    pub(super) facing: f32,
    pub(super) roll: f32,
}

/// Angles are in radians here, and times in seconds.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Command {
    /// With a time, it waits that long and lets go.
    Hold(Vec<Key>, Option<f32>),
    /// With no keys, it lets go of everything.
    Release(Vec<Key>),
    Type(String),
    /// The row of the open menu that has this label.
    Choose(String),
    Mouse(Vec2),
    Pad(PadPart, Vec2),
    Look(Vec2),
    LookAt(Place),
    Wait(f32),
    WaitUntil(Condition, f32),
    /// For one that loads, or for one that is `broken`. The time is by the clock.
    WaitForBuild {
        broken: bool,
        within: f32,
    },
    WalkTo(Place, f32),
    DriveTo {
        place: Place,
        speed: f32,
        within: f32,
    },
    Expect(Condition),
    Watch(String),
    Mark(String, Place),
    Print(Vec<String>),
    Dump(Option<String>),
    Shot(PathBuf),
    FirstPerson(bool),
    FreeCamera(FreeCamera),
    /// With no state, it changes it.
    Show(Overlay, Option<bool>),
    Teleport(Stance),
    Sit(String),
    Put(String, Stance),
    Spawn {
        asset: String,
        name: String,
        stance: Stance,
    },
    Remove(String),
    /// The share of a mount's tank that is full.
    Fuel(String, f32),
    Tags(Vec<String>),
    Bind(Key, Option<Action>),
    Sensitivity(Vec2),
    Assist(&'static str, bool),
    Autopilot(bool),
    Tune(TuneCommand),
    Run(PathBuf),
    Help,
    Quit,
}

type Reader = fn(&mut Words) -> Result<Command>;

/// How each command is written, and how to read what follows its first word.
pub(super) const COMMANDS: [(&str, Reader); 36] = [
    ("press KEY..", |words| Ok(Command::Hold(words.keys()?, Some(0.0)))),
    ("hold KEY.. [for TIME]", |words| Ok(Command::Hold(words.keys()?, words.after("for", Words::seconds)?))),
    ("release KEY..|all", |words| Ok(Command::Release(if words.take("all") { Vec::new() } else { words.keys()? }))),
    ("type TEXT", |words| Ok(Command::Type(words.rest().join(" ")))),
    ("choose ROW", |words| {
        Ok(Command::Choose([vec![words.word("a row of the menu")?], words.rest()].concat().join(" ")))
    }),
    ("mouse RIGHT DOWN", |words| Ok(Command::Mouse(Vec2::new(words.number()?, words.number()?)))),
    ("pad left|right X Y, or pad throttle|brake AMOUNT", pad),
    ("look YAW [PITCH], or look at PLACE", look),
    ("wait TIME, wait until CONDITION [within TIME], or wait for [broken] build [within TIME]", wait),
    ("walk to PLACE [within TIME]", |words| {
        words.require("to")?;
        Ok(Command::WalkTo(words.place()?, within(words)?))
    }),
    ("drive to PLACE [at SPEED] [within TIME]", |words| {
        words.require("to")?;
        let (place, speed) = (words.place()?, words.after("at", Words::speed)?.unwrap_or(8.0));
        Ok(Command::DriveTo { place, speed, within: within(words)? })
    }),
    ("autopilot on|off", |words| words.switch().map(Command::Autopilot)),
    ("expect FACT [is|is not|<|<=|>|>=|contains VALUE], or expect FACT between LOW and HIGH", |words| {
        Condition::read(words).map(Command::Expect)
    }),
    ("watch FACT", |words| words.word("a fact").map(Command::Watch)),
    ("mark NAME [at PLACE]", |words| {
        let player = Place { anchor: Some("player".to_owned()), offset: Default::default() };
        Ok(Command::Mark(words.word("a name")?, words.after("at", Words::place)?.unwrap_or(player)))
    }),
    ("print FACT..", |words| Ok(Command::Print([vec![words.word("a fact")?], words.rest()].concat()))),
    ("dump [MOUNT]", |words| Ok(Command::Dump(words.word("").ok()))),
    ("draw-seats [on|off]", |words| {
        Ok(Command::Show(Overlay::Seats, (!words.is_empty()).then(|| words.switch()).transpose()?))
    }),
    ("shot FILE.png", |words| words.word("a file").map(|file| Command::Shot(file.into()))),
    ("camera boom|first-person, or camera free PLACE at PLACE [fov ANGLE]", camera),
    ("show hud|stats|help|tuning", |words| Ok(Command::Show(overlay(words)?, Some(true)))),
    ("hide hud|stats|help|tuning", |words| Ok(Command::Show(overlay(words)?, Some(false)))),
    ("teleport PLACE [facing ANGLE] [roll ANGLE]", |words| stance(words).map(Command::Teleport)),
    ("sit MOUNT[.SEAT]", |words| words.word("a seat").map(Command::Sit)),
    ("put MOUNT at PLACE [facing ANGLE] [roll ANGLE]", |words| {
        let name = words.word("a mount")?;
        words.require("at")?;
        Ok(Command::Put(name, stance(words)?))
    }),
    ("spawn VEHICLE [as NAME] at PLACE [facing ANGLE]", |words| {
        let asset = words.word("a vehicle")?;
        let name = words.after("as", |words| words.word("a name"))?.unwrap_or_else(|| asset.clone());
        words.require("at")?;
        Ok(Command::Spawn { asset, name, stance: stance(words)? })
    }),
    ("remove MOUNT", |words| words.word("a mount").map(Command::Remove)),
    ("fuel MOUNT SHARE", |words| Ok(Command::Fuel(words.word("a mount")?, words.number()?))),
    ("tags [TAG..]", |words| Ok(Command::Tags(words.rest()))),
    ("bind KEY ACTION|nothing", bind),
    ("sensitivity ACROSS [UP]", |words| {
        let across = words.number()?;
        Ok(Command::Sensitivity(Vec2::new(across, if words.is_empty() { across } else { words.number()? })))
    }),
    ("assist NAME on|off", |words| {
        Ok(Command::Assist(words.one_of(&Aids::NAMES.map(|name| (name, name)))?, words.switch()?))
    }),
    ("tune NAME VALUE, tune reset [NAME], or tune list|print|save", |words| {
        TuneCommand::read(words).map(Command::Tune)
    }),
    ("run FILE", |words| words.word("a file").map(|file| Command::Run(file.into()))),
    ("help", |_| Ok(Command::Help)),
    ("quit", |_| Ok(Command::Quit)),
];

/// The first word of each command.
pub(in crate::game) fn commands() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().filter_map(|(usage, _)| usage.split(' ').next())
}

impl Command {
    /// `None` for a line that is blank or only a comment.
    pub(super) fn read(line: &str) -> Result<Option<Self>> {
        let mut words = Words::split(line)?;
        let Ok(name) = words.word("") else { return Ok(None) };
        let index = commands().position(|command| command.eq_ignore_ascii_case(&name));
        let (usage, read) = COMMANDS[index.ok_or_else(|| unknown("command", &name, commands()))?];
        let command = read(&mut words).and_then(|command| words.end().map(|()| command));
        command.map(Some).map_err(|cause| format!("{cause}\n  usage: {usage}"))
    }
}

fn within(words: &mut Words) -> Result<f32> {
    Ok(words.after("within", Words::seconds)?.unwrap_or(PATIENCE))
}

fn overlay(words: &mut Words) -> Result<Overlay> {
    words.one_of(&[
        ("hud", Overlay::Hud),
        ("stats", Overlay::Stats),
        ("help", Overlay::Help),
        ("tuning", Overlay::Tuning),
    ])
}

fn stance(words: &mut Words) -> Result<Stance> {
    let (place, facing) = (words.place()?, words.after("facing", Words::angle)?.unwrap_or_default());
    Ok(Stance { place, facing, roll: words.after("roll", Words::angle)?.unwrap_or_default() })
}

fn pad(words: &mut Words) -> Result<Command> {
    let parts = [
        ("left", PadPart::Left),
        ("right", PadPart::Right),
        ("throttle", PadPart::Throttle),
        ("brake", PadPart::Brake),
    ];
    let (part, first) = (words.one_of(&parts)?, words.number()?);
    let second = if matches!(part, PadPart::Left | PadPart::Right) { words.number()? } else { 0.0 };
    Ok(Command::Pad(part, Vec2::new(first, second)))
}

fn look(words: &mut Words) -> Result<Command> {
    if words.take("at") {
        return words.place().map(Command::LookAt);
    }
    Ok(Command::Look(Vec2::new(words.angle()?, if words.is_empty() { 0.0 } else { words.angle()? })))
}

fn wait(words: &mut Words) -> Result<Command> {
    if words.take("until") {
        return Ok(Command::WaitUntil(Condition::read(words)?, within(words)?));
    }
    if words.take("for") {
        let broken = words.take("broken");
        words.require("build")?;
        return Ok(Command::WaitForBuild { broken, within: within(words)? });
    }
    words.seconds().map(Command::Wait)
}

fn camera(words: &mut Words) -> Result<Command> {
    if let Some(first_person) = words.one_of(&[("boom", Some(false)), ("first-person", Some(true)), ("free", None)])? {
        return Ok(Command::FirstPerson(first_person));
    }
    let eye = words.place()?;
    words.require("at")?;
    let (target, fov_y) = (words.place()?, words.after("fov", Words::angle)?.unwrap_or(45_f32.to_radians()));
    if !(1_f32.to_radians()..=150_f32.to_radians()).contains(&fov_y) {
        return Err("the field of view must be from 1 to 150 degrees".to_owned());
    }
    Ok(Command::FreeCamera(FreeCamera { eye, target, fov_y }))
}

fn bind(words: &mut Words) -> Result<Command> {
    let key = words.key()?;
    let actions = ACTIONS.iter().map(|(action, name, ..)| (*name, Some(*action)));
    Ok(Command::Bind(key, words.one_of(&actions.chain([("nothing", None)]).collect::<Vec<_>>())?))
}
