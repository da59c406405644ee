//! The bones of a humanoid.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    /// In the order of every pair in these formats.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The sign of X on this side.
    pub const fn sign(self) -> f32 {
        match self {
            Self::Left => 1.0,
            Self::Right => -1.0,
        }
    }

    /// `l` or `r`, as names end.
    pub const fn letter(self) -> char {
        match self {
            Self::Left => 'l',
            Self::Right => 'r',
        }
    }
}

/// A bone by its role, written as `hips`, `upper_arm.l` or `index2.r`. A parent sorts before its children.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Bone(u8);

const TRUNK: [&str; 6] = ["hips", "spine", "chest", "upper_chest", "neck", "head"];
const LIMBS: [&str; 8] = ["shoulder", "upper_arm", "lower_arm", "hand", "upper_leg", "lower_leg", "foot", "toes"];
const FINGERS: [&str; 5] = ["thumb", "index", "middle", "ring", "little"];

/// The index of the first twist bone.
const TWISTS: u8 = 52;

impl Bone {
    pub const COUNT: usize = 56;
    /// Bones with a lower index are those of the trunk and limbs. Then come the fingers, and the twist bones.
    pub const BODY_COUNT: usize = 22;

    pub const HIPS: Self = Self(0);
    pub const SPINE: Self = Self(1);
    pub const CHEST: Self = Self(2);
    pub const UPPER_CHEST: Self = Self(3);
    pub const NECK: Self = Self(4);
    pub const HEAD: Self = Self(5);

    const fn limb(side: Side, part: u8) -> Self {
        Self(6 + side as u8 * 8 + part)
    }

    /// The collarbone.
    pub const fn shoulder(side: Side) -> Self {
        Self::limb(side, 0)
    }

    pub const fn upper_arm(side: Side) -> Self {
        Self::limb(side, 1)
    }

    pub const fn lower_arm(side: Side) -> Self {
        Self::limb(side, 2)
    }

    pub const fn hand(side: Side) -> Self {
        Self::limb(side, 3)
    }

    pub const fn upper_leg(side: Side) -> Self {
        Self::limb(side, 4)
    }

    pub const fn lower_leg(side: Side) -> Self {
        Self::limb(side, 5)
    }

    pub const fn foot(side: Side) -> Self {
        Self::limb(side, 6)
    }

    pub const fn toes(side: Side) -> Self {
        Self::limb(side, 7)
    }

    /// The five fingers from the thumb on, each from knuckle to tip.
    pub fn fingers(side: Side) -> [[Self; 3]; 5] {
        [0, 1, 2, 3, 4].map(|finger| [0, 1, 2].map(|segment| Self(22 + side as u8 * 15 + finger * 3 + segment)))
    }

    /// Those that take a share of the roll of the upper arm and of the forearm, so that the skin does not pinch.
    pub const fn twists(side: Side) -> [Self; 2] {
        [Self(TWISTS + side as u8 * 2), Self(TWISTS + side as u8 * 2 + 1)]
    }

    pub fn is_twist(self) -> bool {
        self.0 >= TWISTS
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub fn side(self) -> Option<Side> {
        match self.0 {
            0..6 => None,
            6..14 | 22..37 | 52 | 53 => Some(Side::Left),
            _ => Some(Side::Right),
        }
    }

    /// Its parent in a rig that has every bone.
    pub fn parent(self) -> Option<Self> {
        match (self.0, self.side()) {
            (0, _) => None,
            (_, Some(side)) if self == Self::shoulder(side) => Some(Self::UPPER_CHEST),
            (_, Some(side)) if self == Self::upper_leg(side) => Some(Self::HIPS),
            (TWISTS.., Some(side)) => Some(Self::limb(side, 1 + self.0 % 2)),
            (22.., Some(side)) if (self.0 - 22).is_multiple_of(3) => Some(Self::hand(side)),
            _ => Some(Self(self.0 - 1)),
        }
    }

    /// Whether every rig has it: the hips, the head and three bones of each limb.
    pub fn is_required(self) -> bool {
        matches!(self.0, 0 | 5) || (6..22).contains(&self.0) && !matches!((self.0 - 6) % 8, 0 | 7)
    }
}

impl fmt::Display for Bone {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let index = self.index();
        let name = match (self.side(), index.checked_sub(Self::BODY_COUNT)) {
            (None, _) => TRUNK[index].to_owned(),
            (Some(side), _) if self.is_twist() => format!("{}_twist.{}", LIMBS[1 + index % 2], side.letter()),
            (Some(side), None) => format!("{}.{}", LIMBS[(index - 6) % 8], side.letter()),
            (Some(side), Some(at)) => format!("{}{}.{}", FINGERS[at % 15 / 3], at % 3 + 1, side.letter()),
        };
        f.pad(&name)
    }
}

impl fmt::Debug for Bone {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Bone {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::all().find(|bone| bone.to_string() == name).ok_or_else(|| format!("there is no bone `{name}`"))
    }
}

impl TryFrom<String> for Bone {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}

impl From<Bone> for String {
    fn from(bone: Bone) -> Self {
        bone.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_unique_and_parents_come_first() {
        for bone in Bone::all() {
            assert_eq!(bone.to_string().parse(), Ok(bone));
            assert!(bone.parent().is_none_or(|parent| parent < bone));
        }
        assert_eq!(Bone::fingers(Side::Right)[1][1].to_string(), "index2.r");
        assert_eq!(Bone::fingers(Side::Right)[4][0].parent(), Some(Bone::hand(Side::Right)));
        assert_eq!(Bone::all().filter(|bone| bone.is_required()).count(), 14);
    }
}
