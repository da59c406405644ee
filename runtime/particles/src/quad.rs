//! Particles and ribbons as quadrilaterals, which any renderer can draw.

use glam::{Quat, Vec2, Vec3, Vec4};
use paddock_formats::effect::Space;

use crate::{Segment, Sprite, System};

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quad {
    /// The texture's top left, top right, bottom left and bottom right.
    pub corners: [Vec3; 4],
    /// Of the top edge and the bottom edge. They are linear, and not premultiplied.
    pub colours: [Vec4; 2],
    /// The texture's Y at those two edges. Its X runs from 0 to 1 across one frame.
    pub v: [f32; 2],
    /// Which of the texture's frames, from the left.
    pub frame: u32,
    /// The side of a particle's square. It is zero for a ribbon, which lies on a surface.
    pub size: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    pub position: Vec3,
    /// From the top left of the whole texture.
    pub uv: [f32; 2],
    pub colour: [f32; 4],
}

impl Quad {
    /// Its corners, for a texture that has so many `frames` side by side.
    pub fn vertices(&self, frames: u32) -> [Vertex; 4] {
        std::array::from_fn(|corner| Vertex {
            position: self.corners[corner],
            uv: [(self.frame as f32 + (corner % 2) as f32) / frames as f32, self.v[corner / 2]],
            colour: self.colours[corner / 2].into(),
        })
    }
}

impl System {
    /// All that there is to draw, oldest first, for a camera at `eye` that looks along the +Z of `rotation`.
    /// `lag` says how far the emitter near a point is drawn from where the last step left it.
    pub fn quads(&self, eye: Vec3, rotation: Quat, lag: impl Fn(Vec3) -> Vec3) -> impl Iterator<Item = Quad> {
        let sprites = self.sprites().map(move |mut sprite| {
            if self.effect().space == Space::Local {
                sprite.position += lag(sprite.position);
            }
            facing(&sprite, eye, rotation)
        });
        self.segments().map(lying).chain(sprites)
    }
}

fn lying(Segment { from, to, .. }: Segment) -> Quad {
    let corners = [from.left, from.right, to.left, to.right];
    Quad { corners, colours: [from.colour, to.colour], v: [from.along, to.along], frame: 0, size: 0.0 }
}

fn facing(sprite: &Sprite, eye: Vec3, rotation: Quat) -> Quad {
    let (right, up, half) = (rotation * Vec3::NEG_X, rotation * Vec3::Y, sprite.size / 2.0);
    let (along, across) = match sprite.stretch.cross(sprite.position - eye).try_normalize() {
        Some(across) => (sprite.stretch / 2.0 + sprite.stretch.normalize() * half, across * half),
        None => {
            let turn = Vec2::from_angle(sprite.rotation) * half;
            (right * turn.x + up * turn.y, up * turn.x - right * turn.y)
        }
    };
    let corners = [across - along, across + along, -across - along, along - across].map(|it| sprite.position + it);
    Quad { corners, colours: [sprite.colour; 2], v: [0.0, 1.0], frame: sprite.frame, size: sprite.size }
}
