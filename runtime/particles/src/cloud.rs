//! Particles as one array for each field, eight to a vector, in a ring that keeps them in order of birth.

use glam::{Vec3, Vec4};
use wide::f32x8;

use crate::program::{Birth, Program};

const LANES: usize = 8;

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
    fields: [Vec<f32x8>; FIELDS],
    cap: usize,
    /// The ring's first slot and length. Particles that died out of turn stay in it until they reach the front.
    oldest: usize,
    length: usize,
}

impl Cloud {
    pub(crate) fn new(cap: usize) -> Self {
        // A spare vector keeps the ring's two ends out of the same one, which would be stepped twice.
        let fields = std::array::from_fn(|_| vec![f32x8::ZERO; cap.div_ceil(LANES) + 1]);
        Self { fields, cap, oldest: 0, length: 0 }
    }

    fn slot(&self, order: usize) -> usize {
        (self.oldest + order) % (self.fields[0].len() * LANES)
    }

    fn get(&self, field: usize, slot: usize) -> f32 {
        self.fields[field][slot / LANES].as_array()[slot % LANES]
    }

    fn set(&mut self, field: usize, slot: usize, values: &[f32]) {
        for (array, value) in self.fields[field..].iter_mut().zip(values) {
            array[slot / LANES].as_mut_array()[slot % LANES] = *value;
        }
    }

    fn vector(&self, field: usize, slot: usize) -> Vec3 {
        Vec3::from([0, 1, 2].map(|axis| self.get(field + axis, slot)))
    }

    /// The vectors that hold the ring.
    fn blocks(&self) -> impl Iterator<Item = usize> + use<> {
        let (first, all) = (self.oldest / LANES, self.fields[0].len());
        let end = if self.length == 0 { first } else { (self.oldest + self.length).div_ceil(LANES) };
        (first..end.min(all)).chain(0..end.saturating_sub(all))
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
        let [decay, travel, fall] = program.flight(dt);
        let (speeding, falling) = (program.acceleration * travel, program.acceleration * fall);
        for block in self.blocks() {
            let read = |field: usize| [0, 1, 2].map(|axis| self.fields[field + axis][block]);
            let (start, mut velocity) = (read(POSITION), read(VELOCITY));
            let mut position = [0, 1, 2].map(|axis| start[axis] + velocity[axis] * travel + falling[axis]);
            velocity = [0, 1, 2].map(|axis| velocity[axis] * decay + speeding[axis]);
            for curl in &program.curls {
                let flow = curl.at(start);
                position = [0, 1, 2].map(|axis| position[axis] + flow[axis] * dt);
            }
            if let Some(bounce) = program.bounce {
                rebound(&mut position, &mut velocity, read(GROUND), self.fields[GROUND + 3][block], bounce);
            }
            for axis in 0..3 {
                self.fields[POSITION + axis][block] = position[axis];
                self.fields[VELOCITY + axis][block] = velocity[axis];
            }
            let ageing = self.fields[AGEING][block];
            self.fields[LIVED][block] += ageing * dt;
        }
        while self.length > 0 && self.get(LIVED, self.oldest) >= 1.0 {
            self.drop_oldest();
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
        for block in self.blocks() {
            let lived = self.fields[LIVED][block];
            self.fields[SIZE][block] = self.fields[START_SIZE][block] * program.shading.size.at(lived);
            for (channel, curves) in program.shading.colour.iter().enumerate() {
                self.fields[COLOUR + channel][block] = curves.at(lived);
            }
            let opacity = self.fields[START_OPACITY][block];
            self.fields[COLOUR + 3][block] *= opacity;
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

#[inline(always)]
fn rebound(
    position: &mut [f32x8; 3],
    velocity: &mut [f32x8; 3],
    normal: [f32x8; 3],
    level: f32x8,
    [keep, slide]: [f32; 2],
) {
    let along_normal = |vector: &[f32x8; 3]| vector[0] * normal[0] + vector[1] * normal[1] + vector[2] * normal[2];
    let depth = (along_normal(position) - level).fast_min(f32x8::ZERO);
    let closing = along_normal(velocity);
    let hit = depth.simd_lt(f32x8::ZERO) & closing.simd_lt(f32x8::ZERO);
    for axis in 0..3 {
        // It went on past the ground for part of the step, and would have spent that part coming back.
        position[axis] -= normal[axis] * depth * (1.0 + keep);
        let inward = normal[axis] * closing;
        velocity[axis] = hit.select((velocity[axis] - inward) * slide - inward * keep, velocity[axis]);
    }
}
