//! Rounds values into a row of whole numbers, and back. One function names each field once, and serves both ways.

use glam::{Quat, Vec3, Vec4};
use paddock_sim::Transform;

/// Steps to a metre, and to a metre a second.
pub(super) const MILLIMETRES: f32 = 1000.0;
pub(super) const CENTIMETRES: f32 = 100.0;
/// Steps to a radian, or to 1 of a value that runs from 0 to 1.
pub(super) const FINE: f32 = 1000.0;
pub(super) const COARSE: f32 = 60.0;
/// Steps to 1 of a quaternion's part. One is 0.014 degrees, or half a millimetre at a car's nose.
const TURN: f32 = 8192.0;

pub(super) enum Row<'a> {
    Writing(Vec<i32>),
    /// Whatever the numbers, the values are finite. Past their end, they are zero.
    Reading(&'a [i32]),
}

impl<'a> Row<'a> {
    pub(super) fn write<T>(mut value: T, fields: impl FnOnce(&mut Row, &mut T)) -> Vec<i32> {
        let mut row = Row::Writing(Vec::new());
        fields(&mut row, &mut value);
        let Row::Writing(numbers) = row else { return Vec::new() };
        numbers
    }

    pub(super) fn read<T>(numbers: &'a [i32], mut value: T, fields: impl FnOnce(&mut Row, &mut T)) -> T {
        fields(&mut Row::Reading(numbers), &mut value);
        value
    }

    pub(super) fn whole<T: Copy + Default + TryFrom<i32> + TryInto<i32>>(&mut self, value: &mut T) {
        match self {
            Self::Writing(numbers) => numbers.push((*value).try_into().unwrap_or_default()),
            Self::Reading(numbers) => {
                *value = numbers.split_off_first().and_then(|number| T::try_from(*number).ok()).unwrap_or_default();
            }
        }
    }

    pub(super) fn real(&mut self, value: &mut f32, steps: f32) {
        let mut number = (*value * steps).round() as i32;
        self.whole(&mut number);
        *value = number as f32 / steps;
    }

    pub(super) fn reals<'v>(&mut self, values: impl IntoIterator<Item = &'v mut f32>, steps: f32) {
        values.into_iter().for_each(|value| self.real(value, steps));
    }

    /// From 0 to 1.
    pub(super) fn shares<'v>(&mut self, values: impl IntoIterator<Item = &'v mut f32>, steps: f32) {
        for value in values {
            self.real(value, steps);
            *value = value.clamp(0.0, 1.0);
        }
    }

    /// Bit for bit.
    pub(super) fn exact(&mut self, value: &mut f32) {
        let mut bits = value.to_bits().cast_signed();
        self.whole(&mut bits);
        *value = Some(f32::from_bits(bits.cast_unsigned())).filter(|value| value.is_finite()).unwrap_or_default();
    }

    pub(super) fn flags<const N: usize>(&mut self, flags: [&mut bool; N]) {
        let mut bits = flags.iter().rev().fold(0, |bits, flag| bits << 1 | i32::from(**flag));
        self.whole(&mut bits);
        (0..).zip(flags).for_each(|(bit, flag)| *flag = bits >> bit & 1 == 1);
    }

    pub(super) fn vector(&mut self, vector: &mut Vec3, steps: f32) {
        self.reals(vector.as_mut(), steps);
    }

    pub(super) fn rotation(&mut self, rotation: &mut Quat) {
        let mut parts = rotation.to_array();
        self.reals(&mut parts, TURN);
        *rotation = Quat::from_vec4(Vec4::from(parts).normalize_or(Vec4::W));
    }

    pub(super) fn transform(&mut self, transform: &mut Transform) {
        self.vector(&mut transform.translation, MILLIMETRES);
        self.rotation(&mut transform.rotation);
    }

    pub(super) fn option<T: Default>(&mut self, option: &mut Option<T>, fields: impl FnOnce(&mut Self, &mut T)) {
        let mut present = option.is_some();
        self.flags([&mut present]);
        // An absent value keeps its room, so that the numbers after it keep their places and have small differences.
        let mut value = option.take().unwrap_or_default();
        fields(self, &mut value);
        *option = present.then_some(value);
    }

    pub(super) fn list<T: Default>(&mut self, list: &mut Vec<T>, mut fields: impl FnMut(&mut Self, &mut T)) {
        let mut length = list.len();
        self.whole(&mut length);
        if let Self::Reading(numbers) = self {
            list.resize_with(length.min(numbers.len()), T::default);
        }
        list.iter_mut().for_each(|item| fields(self, item));
    }
}
