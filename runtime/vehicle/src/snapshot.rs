//! Exact state as a row of numbers. One function names each field once, and serves both to save and to restore it.

use glam::{Quat, Vec3};

/// Nothing in a level is further, faster or more heavily loaded than this. More would overflow in the solver.
const LARGEST: f32 = 1e7;

pub enum Snapshot<'a> {
    Saving(&'a mut Vec<f32>),
    /// The numbers may be anything. Past their end, they are zero.
    Restoring(&'a [f32]),
}

impl Snapshot<'_> {
    pub fn is_restoring(&self) -> bool {
        matches!(self, Self::Restoring(_))
    }

    pub fn number(&mut self, value: &mut f32) {
        let bounded = |value: f32| crate::scalar::within(value, -LARGEST, LARGEST);
        match self {
            Self::Saving(numbers) => numbers.push(bounded(*value)),
            Self::Restoring(numbers) => *value = numbers.split_off_first().map_or(0.0, |number| bounded(*number)),
        }
    }

    pub fn numbers<'v>(&mut self, values: impl IntoIterator<Item = &'v mut f32>) {
        values.into_iter().for_each(|value| self.number(value));
    }

    pub fn vector(&mut self, vector: &mut Vec3) {
        self.numbers(vector.as_mut());
    }

    pub fn rotation(&mut self, rotation: &mut Quat) {
        let mut parts = rotation.to_array();
        self.numbers(&mut parts);
        if self.is_restoring() {
            *rotation = Some(Quat::from_array(parts)).filter(|it| it.is_normalized()).unwrap_or_default();
        }
    }

    pub fn flag(&mut self, flag: &mut bool) {
        let mut number = f32::from(*flag);
        self.number(&mut number);
        *flag = number != 0.0;
    }

    /// Something that may be absent. It takes as many numbers either way.
    pub fn optional<T: Default>(&mut self, value: &mut Option<T>, serialise: impl FnOnce(&mut T, &mut Self)) {
        let (mut present, mut inner) = (value.is_some(), value.take().unwrap_or_default());
        self.flag(&mut present);
        serialise(&mut inner, self);
        *value = present.then_some(inner);
    }

    /// A small whole number, such as a gear.
    pub fn whole<T: Copy + Default + Into<f32> + TryFrom<i32>>(&mut self, value: &mut T) {
        let mut number = (*value).into();
        self.number(&mut number);
        *value = T::try_from(number as i32).unwrap_or_default();
    }

    /// From 0 to `most`.
    pub fn count(&mut self, count: &mut usize, most: usize) {
        let mut number = *count as f32;
        self.number(&mut number);
        *count = (number as usize).min(most);
    }

    /// An index into `length` things, or none.
    pub fn index(&mut self, index: &mut Option<usize>, length: usize) {
        let mut count = index.map_or(0, |index| index + 1);
        self.count(&mut count, length);
        *index = count.checked_sub(1);
    }
}
