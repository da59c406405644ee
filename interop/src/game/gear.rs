//! A gear string: 8 numbers, 2 names of one-shots, and then 8 fields for each loop.

use super::properties::{Properties, excerpt, list, number};

pub(crate) const ENGINE: &str = "engine";
pub(crate) const MOST_GEARS: usize = 8;
const HEADER_FIELDS: usize = 10;
const LOOP_FIELDS: usize = 8;

/// In m/s: the speed that the game takes from a vehicle at each upshift.
pub(crate) const JOLT: f32 = 2.0;
/// In m/s. The game does not change up until it is going faster than this.
pub(crate) const LEAST_SHIFT_SPEED: f32 = 4.0;

/// The game's revs ramp while the throttle is held, whatever the wheels do. A gear changes no torque, so all that the
/// vehicle feels of it is the [`JOLT`].
pub(crate) struct Gear {
    /// The loops' pitches and volumes run from one to the other.
    pub(crate) rpm: [f32; 2],
    /// Off the throttle: RPM a second, the RPM at which it goes back to first gear, and the RPM after that.
    pub(crate) falling: [f32; 3],
    /// On it: RPM a second, the RPM at which it changes up, and the RPM after that.
    pub(crate) rising: [f32; 3],
    /// Played as it takes this gear, and as the throttle is lifted.
    pub(crate) one_shots: [String; 2],
    pub(crate) loops: Vec<Loop>,
}

pub(crate) struct Loop {
    /// Offsets from a rate of 1, at the two ends of the gear's RPM.
    pub(crate) pitch: [f32; 2],
    pub(crate) volume: [f32; 2],
    /// It is at full volume between these pitches,
    pub(crate) window: [f32; 2],
    /// and silent this far outside them.
    pub(crate) fade: f32,
    pub(crate) sound: String,
}

impl Gear {
    /// Each gear that the game would read, first gear first, without its sounds.
    pub(crate) fn timings(properties: &Properties) -> Vec<Self> {
        let timing = |text: &str| {
            let mut fields = text.split(',').map(|field| number(field).unwrap_or_default());
            let mut next = || fields.next().unwrap_or_default();
            let (rpm, falling, rising) = ([next(), next()], [next(), next(), next()], [next(), next(), next()]);
            Self { rpm, falling, rising, one_shots: Default::default(), loops: Vec::new() }
        };
        (0..MOST_GEARS).map_while(|index| properties.peek(ENGINE, &name(index))).map(timing).collect()
    }

    /// The runs of spaces become line breaks in the file.
    pub(crate) fn to_text(&self) -> String {
        let header = [list(self.rpm), list(self.falling), list(self.rising)].join(",  ");
        let each_loop = |each: &Loop| {
            let numbers = [each.pitch, each.volume, each.window].map(list).join(",  ");
            format!("{numbers}, {},  {}", list([each.fade]), each.sound)
        };
        let lines = [header, self.one_shots.join(", ")].into_iter().chain(self.loops.iter().map(each_loop));
        lines.map(|line| format!("           {}", line.trim())).collect::<Vec<_>>().join(",")
    }
}

pub(crate) fn name(index: usize) -> String {
    format!("gear{}", index + 1)
}

/// The names of the sounds in a gear string.
pub(crate) fn sounds(text: &str) -> impl Iterator<Item = &str> {
    let fields = text.split(',').map(str::trim).enumerate();
    fields.filter(|(index, field)| is_name(*index) && !field.is_empty()).map(|(_, field)| field)
}

fn is_name(index: usize) -> bool {
    match index.checked_sub(HEADER_FIELDS) {
        Some(in_loops) => in_loops % LOOP_FIELDS == LOOP_FIELDS - 1,
        None => index >= HEADER_FIELDS - 2,
    }
}

/// Reports each gear string that the game would misread.
pub(crate) fn check(properties: &mut Properties) {
    let mut is_reached = true;
    for (index, name) in (0..=MOST_GEARS).map(name).enumerate() {
        let Some(text) = properties.peek(ENGINE, &name) else {
            is_reached = false;
            continue;
        };
        if index == MOST_GEARS || !is_reached {
            let hint = format!("it reads up to {MOST_GEARS} gears, numbered from 1 with no gaps");
            properties.warn(ENGINE, &name, &format!("the game does not read `{name}`"), &hint);
        } else if let Err(cause) = check_fields(text) {
            let hint = "a gear is 8 numbers, 2 sound names that may be empty, and 7 numbers and a name for each loop";
            properties.fail(ENGINE, &name, &format!("`{name}` {cause}"), hint);
        }
    }
}

fn check_fields(text: &str) -> Result<(), String> {
    let mut fields: Vec<&str> = text.split(',').map(str::trim).collect();
    let spare = |fields: &[&str]| fields.len().checked_sub(HEADER_FIELDS).map(|count| count % LOOP_FIELDS);
    if spare(&fields) == Some(1) && fields.last() == Some(&"") {
        fields.pop();
    }
    if fields.len() == HEADER_FIELDS {
        return Err("has no loop, and each gear needs one".to_owned());
    } else if spare(&fields) != Some(0) {
        return Err(format!("has {} fields, where a gear has 18, 26, 34 or 8 more for each loop", fields.len()));
    }
    let is_bad = |(index, field): &(usize, &&str)| !is_name(*index) && !field.is_empty() && number(field).is_none();
    let bad = fields.iter().enumerate().find(is_bad);
    bad.map_or(Ok(()), |(index, field)| Err(format!("has `{}` for a number in field {}", excerpt(field), index + 1)))
}
