//! Particles as one array for each field, in a ring that keeps them in order of birth.

use std::mem::MaybeUninit;
use std::ops::Range;

use glam::{Vec3, Vec4};

use crate::batch::{BATCH, widely};
use crate::curl::Curl;
use crate::program::{Birth, Program};
use crate::shading::Shading;

// Where each field's array is. Vectors take three in a row, and colour four.
const POSITION: usize = 0;
const VELOCITY: usize = 3;
/// The share of its life that has passed. At 1 it is dead.
const LIVED: usize = 6;
/// One over its life.
const AGEING: usize = 7;
const START_SIZE: usize = 8;
const START_OPACITY: usize = 9;
const SIZE: usize = 10;
const COLOUR: usize = 11;
const ROTATION: usize = 15;
/// Radians in a whole life.
const TURNING: usize = 16;
const FRAME: usize = 17;
/// The index of its emitter's run.
const OWNER: usize = 18;
/// The ground's normal, then its distance from the origin.
const GROUND: usize = 19;
const FIELDS: usize = 23;

/// One particle, to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    pub position: Vec3,
    /// The side of its square, in metres.
    pub size: f32,
    /// Radians about the line of sight. A stretched sprite ignores it.
    pub rotation: f32,
    /// From tail to head, centred on `position`, or zero for a billboard. The texture's X runs along it.
    pub stretch: Vec3,
    /// Linear, and not premultiplied.
    pub colour: Vec4,
    /// Which of the texture's frames, from the left.
    pub frame: u32,
}

pub(crate) struct Cloud {
    fields: [Vec<f32>; FIELDS],
    cap: usize,
    /// The ring's first slot and length. Particles that died out of turn stay in it until they reach the front.
    oldest: usize,
    length: usize,
}

impl Cloud {
    pub(crate) fn new(cap: usize) -> Self {
        Self { fields: std::array::from_fn(|_| vec![0.0; cap]), cap, oldest: 0, length: 0 }
    }

    fn slot(&self, order: usize) -> usize {
        let slot = self.oldest + order;
        if slot < self.cap { slot } else { slot - self.cap }
    }

    fn get(&self, field: usize, slot: usize) -> f32 {
        self.fields[field][slot]
    }

    #[inline(always)]
    fn set(&mut self, field: usize, slot: usize, values: &[f32]) {
        self.fields[field..].iter_mut().zip(values).for_each(|(array, value)| array[slot] = *value);
    }

    fn vector(&self, field: usize, slot: usize) -> Vec3 {
        Vec3::from([0, 1, 2].map(|axis| self.get(field + axis, slot)))
    }

    /// The ring's slots, a batch at a time.
    fn batches(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let end = self.oldest + self.length;
        let stretches = [self.oldest..end.min(self.cap), 0..end.saturating_sub(self.cap)];
        stretches
            .into_iter()
            .flat_map(|all| all.clone().step_by(BATCH).map(move |first| first..all.end.min(first + BATCH)))
    }

    #[inline(always)]
    fn batch<const N: usize>(&mut self, fields: [usize; N], slots: &Range<usize>) -> [&mut [f32]; N] {
        self.fields.get_disjoint_mut(fields).expect("the fields differ").map(|field| &mut field[slots.clone()])
    }

    fn living(&self) -> impl Iterator<Item = usize> {
        (0..self.length).map(|order| self.slot(order)).filter(|&slot| self.get(LIVED, slot) < 1.0)
    }

    pub(crate) fn count(&self) -> usize {
        self.living().count()
    }

    fn drop_oldest(&mut self) {
        self.oldest = self.slot(1);
        self.length -= 1;
    }

    pub(crate) fn advance(&mut self, program: &Program, dt: f32) {
        let flight = program.flight(dt);
        for slots in self.batches() {
            widely(
                #[inline(always)]
                || self.advance_batch(program, (dt, flight), &slots),
            );
        }
        while self.length > 0 && self.get(LIVED, self.oldest) >= 1.0 {
            self.drop_oldest();
        }
    }

    #[inline(always)]
    fn advance_batch(&mut self, program: &Program, (dt, flight): (f32, [f32; 3]), slots: &Range<usize>) {
        let ([decay, travel, fall], count) = (flight, slots.len());
        let mut start = [[MaybeUninit::uninit(); BATCH]; 3];
        let mut start = start.iter_mut();
        let [x, y, z] = [0, 1, 2].map(|axis| {
            &*start.next().expect("there are three")[..count]
                .write_copy_of_slice(&self.fields[POSITION + axis][slots.clone()])
        });
        for axis in 0..3 {
            let (speeding, falling) = (program.acceleration[axis] * travel, program.acceleration[axis] * fall);
            let [positions, velocities] = self.batch([POSITION + axis, VELOCITY + axis], slots);
            for (position, velocity) in positions.iter_mut().zip(velocities) {
                (*position, *velocity) = (*position + *velocity * travel + falling, *velocity * decay + speeding);
            }
        }
        for curl in &program.curls {
            let [to_x, to_y, to_z] = self.batch([POSITION, POSITION + 1, POSITION + 2], slots);
            swirl(*curl, dt, (x, y, z), to_x, to_y, to_z);
        }
        if let Some(bounce) = program.bounce {
            slots.clone().for_each(|slot| self.rebound(slot, bounce));
        }
        let [lived, ageing] = self.batch([LIVED, AGEING], slots);
        lived.iter_mut().zip(ageing).for_each(|(lived, ageing)| *lived += *ageing * dt);
    }

    #[inline(always)]
    fn rebound(&mut self, slot: usize, [keep, slide]: [f32; 2]) {
        let (normal, position) = (self.vector(GROUND, slot), self.vector(POSITION, slot));
        let depth = position.dot(normal) - self.get(GROUND + 3, slot);
        if depth < 0.0 {
            // It went on past the ground for part of the step, and would have spent that part coming back.
            self.set(POSITION, slot, &(position - normal * depth * (1.0 + keep)).to_array());
            let velocity = self.vector(VELOCITY, slot);
            if velocity.dot(normal) < 0.0 {
                let inward = normal * velocity.dot(normal);
                self.set(VELOCITY, slot, &((velocity - inward) * slide - inward * keep).to_array());
            }
        }
    }

    /// Closes the gaps that the dead leave, if `arriving` more would otherwise push out the living.
    pub(crate) fn make_room(&mut self, arriving: usize) {
        if self.length + arriving <= self.cap {
            return;
        }
        let mut kept = 0;
        for order in 0..self.length {
            let (from, to) = (self.slot(order), self.slot(kept));
            if self.get(LIVED, from) < 1.0 {
                if from != to {
                    let values: [f32; FIELDS] = std::array::from_fn(|field| self.get(field, from));
                    self.set(0, to, &values);
                }
                kept += 1;
            }
        }
        self.length = kept;
    }

    /// Adds a particle that was born `age` seconds ago, within this step.
    pub(crate) fn add(&mut self, program: &Program, birth: &Birth, age: f32, owner: usize, ground: (Vec3, Vec3)) {
        if self.length == self.cap {
            self.drop_oldest();
        }
        let slot = self.slot(self.length);
        self.length += 1;
        let [decay, travel, fall] = program.flight(age);
        let position = birth.position + birth.velocity * travel + program.acceleration * fall;
        self.set(POSITION, slot, &position.to_array());
        self.set(VELOCITY, slot, &(birth.velocity * decay + program.acceleration * travel).to_array());
        self.set(LIVED, slot, &[age / birth.life, 1.0 / birth.life, birth.size, birth.opacity]);
        self.set(ROTATION, slot, &[birth.rotation, birth.spin * birth.life, birth.frame, owner as f32]);
        if program.bounce.is_some() {
            self.set(GROUND, slot, &ground.1.extend(ground.0.dot(ground.1)).to_array());
        }
    }

    pub(crate) fn shade(&mut self, program: &Program) {
        for slots in self.batches() {
            widely(
                #[inline(always)]
                || self.shade_batch(&program.shading, &slots),
            );
        }
    }

    #[inline(always)]
    fn shade_batch(&mut self, shading: &Shading, slots: &Range<usize>) {
        for (field, channel) in (SIZE..).zip([&shading.size].into_iter().chain(&shading.colour)) {
            let [values, lived] = self.batch([field, LIVED], slots);
            channel.fill(values, lived);
        }
        for fields in [[SIZE, START_SIZE], [COLOUR + 3, START_OPACITY]] {
            let [values, starts] = self.batch(fields, slots);
            values.iter_mut().zip(starts).for_each(|(value, start)| *value *= *start);
        }
    }

    /// Each living particle with its owner, oldest first. `stretch` is in seconds.
    pub(crate) fn sprites(&self, cycles: f32, frames: u32, stretch: f32) -> impl Iterator<Item = (usize, Sprite)> {
        self.living().map(move |slot| {
            let lived = self.get(LIVED, slot);
            let frame = (self.get(FRAME, slot) + lived * cycles).fract() * frames as f32;
            let sprite = Sprite {
                position: self.vector(POSITION, slot),
                size: self.get(SIZE, slot),
                rotation: self.get(ROTATION, slot) + self.get(TURNING, slot) * lived,
                stretch: self.vector(VELOCITY, slot) * stretch,
                colour: self.vector(COLOUR, slot).extend(self.get(COLOUR + 3, slot).clamp(0.0, 1.0)),
                frame: (frame as u32).min(frames - 1),
            };
            (self.get(OWNER, slot) as usize, sprite)
        })
    }
}

/// Moves points with the flow at where they came `from`. Each axis is an argument, so they are known not to overlap.
#[inline(always)]
fn swirl(curl: Curl, dt: f32, from: (&[f32], &[f32], &[f32]), x: &mut [f32], y: &mut [f32], z: &mut [f32]) {
    for (((x, y), z), ((from_x, from_y), from_z)) in
        x.iter_mut().zip(y).zip(z).zip(from.0.iter().zip(from.1).zip(from.2))
    {
        let flow = curl.at([*from_x, *from_y, *from_z]);
        (*x, *y, *z) = (*x + flow[0] * dt, *y + flow[1] * dt, *z + flow[2] * dt);
    }
}
