//! Splits a line into words, and reads numbers, places and keys from them.

use glam::Vec3;

use crate::game::keys::Key;

/// No level is larger than this many metres, and no useful number either.
const LARGEST: f64 = 1e6;
/// The longest that one command may wait, in seconds.
const LONGEST_WAIT: f64 = 3600.0;
/// Units, and what each is worth in the one that a bare number is taken in.
pub(super) type Units = &'static [(&'static str, f64)];
const TIMES: Units = &[("s", 1.0), ("ms", 0.001), ("min", 60.0)];
const ANGLES: Units = &[("deg", 1.0)];
const SPEEDS: Units = &[("m/s", 1.0), ("km/h", 1.0 / 3.6)];
const LENGTHS: Units = &[("m", 1.0), ("cm", 0.01), ("mm", 0.001)];
pub(super) const ALL_UNITS: [Units; 4] = [TIMES, ANGLES, SPEEDS, LENGTHS];

/// What is wrong, as it follows `FILE:LINE: `.
pub(super) type Result<T> = std::result::Result<T, String>;

/// Somewhere in the level: a point, or a point in the frame of something that has a name.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::game) struct Place {
    pub(super) anchor: Option<String>,
    pub(super) offset: Vec3,
}

pub(super) struct Words {
    /// Last first.
    words: Vec<String>,
}

impl Words {
    /// Words end at spaces, except within double quotes or after a comma. A `#` that starts a word starts a comment.
    pub(super) fn split(line: &str) -> Result<Self> {
        let (mut words, mut rest) = (Vec::<String>::new(), line.trim_start());
        let mut continues = false;
        while !rest.is_empty() && !rest.starts_with('#') {
            let quoted = rest.strip_prefix('"');
            let (word, after) = match quoted {
                Some(quoted) => quoted.split_once('"').ok_or("this quote is never closed")?,
                None => rest.split_once(char::is_whitespace).unwrap_or((rest, "")),
            };
            match words.last_mut().filter(|_| continues) {
                Some(last) => last.push_str(word),
                None => words.push(word.to_owned()),
            }
            continues = quoted.is_none() && word.ends_with(',');
            rest = after.trim_start();
        }
        words.reverse();
        Ok(Self { words })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub(super) fn word(&mut self, what: &str) -> Result<String> {
        self.words.pop().ok_or_else(|| format!("{what} is missing"))
    }

    /// Takes the next word if it is `keyword`, in any case.
    pub(super) fn take(&mut self, keyword: &str) -> bool {
        self.words.pop_if(|word| word.eq_ignore_ascii_case(keyword)).is_some()
    }

    pub(super) fn require(&mut self, keyword: &str) -> Result<()> {
        self.one_of(&[(keyword, ())])
    }

    pub(super) fn one_of<T: Copy>(&mut self, choices: &[(&str, T)]) -> Result<T> {
        let chosen = choices.iter().find(|(name, _)| self.take(name)).map(|(_, value)| *value);
        chosen.ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|(name, _)| format!("`{name}`")).collect();
            let found = self.words.last().map(|word| format!(", not `{word}`")).unwrap_or_default();
            format!("expected {}{found}", names.join(" or "))
        })
    }

    /// What `read` gives after `keyword`, if that comes next.
    pub(super) fn after<T>(&mut self, keyword: &str, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        self.take(keyword).then(|| read(self)).transpose()
    }

    pub(super) fn switch(&mut self) -> Result<bool> {
        self.one_of(&[("on", true), ("off", false), ("1", true), ("0", false)])
    }

    /// The next word as a number, with the one of `units` that is joined to it or follows it.
    pub(super) fn try_number(&mut self, units: &[Units]) -> Option<f64> {
        let (word, mut units) = (self.words.last()?.to_ascii_lowercase(), units.iter().copied().flatten());
        let joined = units.clone().find_map(|(unit, worth)| Some(plain_number(word.strip_suffix(unit)?)? * worth));
        let number = joined.or(plain_number(&word))?;
        self.words.pop();
        Some(number * units.find(|(unit, _)| joined.is_none() && self.take(unit)).map_or(1.0, |(_, worth)| *worth))
    }

    fn measure(&mut self, units: Units) -> Result<f32> {
        self.try_number(&[units]).map(|number| number as f32).ok_or_else(|| {
            let unit = units.first().map(|(unit, _)| format!(" {unit}")).unwrap_or_default();
            match self.words.last() {
                Some(word) => format!("`{word}` is not a number such as 2.5{unit}, between -{LARGEST} and {LARGEST}"),
                None => "a number is missing".to_owned(),
            }
        })
    }

    pub(super) fn number(&mut self) -> Result<f32> {
        self.measure(&[])
    }

    pub(super) fn speed(&mut self) -> Result<f32> {
        self.measure(SPEEDS)
    }

    /// Written in degrees.
    pub(super) fn angle(&mut self) -> Result<f32> {
        self.measure(ANGLES).map(f32::to_radians)
    }

    pub(super) fn seconds(&mut self) -> Result<f32> {
        let seconds = self.measure(TIMES)?;
        let allowed = (0.0..=LONGEST_WAIT).contains(&f64::from(seconds));
        allowed.then_some(seconds).ok_or_else(|| format!("a time must be from 0 to {LONGEST_WAIT} s"))
    }

    pub(super) fn key(&mut self) -> Result<Key> {
        let name = self.word("a key")?;
        Key::named(&name).ok_or_else(|| unknown("key", &name, Key::names()))
    }

    /// One key or more, up to the end of the line or the word `for`.
    pub(super) fn keys(&mut self) -> Result<Vec<Key>> {
        let mut keys = vec![self.key()?];
        while self.words.last().is_some_and(|word| !word.eq_ignore_ascii_case("for")) {
            keys.push(self.key()?);
        }
        Ok(keys)
    }

    /// `X,Z`, `X,Y,Z`, `NAME`, or `NAME+` and one of the first two.
    pub(super) fn place(&mut self) -> Result<Place> {
        let word = self.word("a place")?;
        let (anchor, numbers) = match word.split_once('+') {
            Some((anchor, numbers)) => (Some(anchor), numbers),
            None if word.contains(',') || plain_number(&word).is_some() => (None, word.as_str()),
            None => (Some(word.as_str()), "0,0"),
        };
        let offset = match numbers.split(',').map(plain_number).collect::<Option<Vec<_>>>().as_deref() {
            Some(&[x, z]) => Vec3::new(x as f32, 0.0, z as f32),
            Some(&[x, y, z]) => Vec3::new(x as f32, y as f32, z as f32),
            _ => return Err(format!("`{word}` is not a place: write X,Z or X,Y,Z or NAME or NAME+X,Y,Z")),
        };
        Ok(Place { anchor: anchor.map(str::to_owned), offset })
    }

    pub(super) fn rest(&mut self) -> Vec<String> {
        self.words.drain(..).rev().collect()
    }

    pub(super) fn end(&self) -> Result<()> {
        self.words.last().map_or(Ok(()), |word| Err(format!("`{word}` is one word too many")))
    }
}

fn plain_number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.abs() <= LARGEST)
}

/// Says that there is no `kind` called `name`, and suggests the nearest of `known`.
pub(super) fn unknown<S: AsRef<str>>(kind: &str, name: &str, known: impl IntoIterator<Item = S>) -> String {
    let likeness = |other: &S| strsim::jaro_winkler(&name.to_lowercase(), &other.as_ref().to_lowercase());
    let nearest =
        known.into_iter().filter(|other| likeness(other) > 0.8).max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let hint = nearest.map(|other| format!(": did you mean `{}`?", other.as_ref())).unwrap_or_default();
    format!("there is no {kind} `{name}`{hint}")
}
