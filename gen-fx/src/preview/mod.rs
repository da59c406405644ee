//! A contact sheet: the game's own simulation at twelve moments, drawn with no GPU.

mod canvas;

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};
use image::RgbaImage;
use paddock_formats::effect::Effect;
use paddock_particles::{Emitter, Segment, Sprite, System};

use self::canvas::{Canvas, Corner, Paint};

const COLUMNS: u32 = 4;
const ROWS: u32 = 3;
const CELL: [u32; 2] = [400, 260];
const GUTTER: u32 = 4;
/// Seconds for which the emitter runs, over the first half of the sheet. The second half is the effect dying away.
const RUNNING: f32 = 1.2;
const STEPS_A_MOMENT: u32 = 12;
/// Of the emitter's path, in radians. A bend shows what a straight line hides.
const TURN: f32 = 0.9;

pub(crate) struct Drive<'a> {
    pub(crate) speed: f32,
    pub(crate) inputs: Vec<(&'a str, f32)>,
}

#[derive(serde::Serialize)]
pub(crate) struct Moment {
    pub(crate) time: f32,
    pub(crate) count: usize,
    #[serde(skip)]
    sprites: Vec<Sprite>,
    #[serde(skip)]
    segments: Vec<Segment>,
}

pub(crate) struct Sheet {
    pub(crate) picture: RgbaImage,
    pub(crate) moments: Vec<Moment>,
}

pub(crate) fn contact_sheet(effect: &Effect, texture: &RgbaImage, drive: &Drive) -> Sheet {
    let moments = simulate(effect, drive);
    let view = View::framing(&moments);
    let paint = Paint::new(effect, texture);
    let size = [COLUMNS * (CELL[0] + GUTTER) - GUTTER, ROWS * (CELL[1] + GUTTER) - GUTTER];
    let mut picture = RgbaImage::from_pixel(size[0], size[1], image::Rgba([16, 16, 18, 255]));
    let end = moments.last().map_or(1.0, |last| last.time);
    for (moment, index) in moments.iter().zip(0..) {
        let mut canvas = Canvas::new(CELL, |pixel| view.ground(pixel));
        view.draw(&mut canvas, moment, &paint);
        canvas.time_bar(moment.time / end, RUNNING / end);
        let corner = [index % COLUMNS * (CELL[0] + GUTTER), index / COLUMNS * (CELL[1] + GUTTER)];
        image::imageops::replace(&mut picture, &canvas.finish(), corner[0].into(), corner[1].into());
    }
    Sheet { picture, moments }
}

fn simulate(effect: &Effect, drive: &Drive) -> Vec<Moment> {
    let half = COLUMNS * ROWS / 2;
    let mut system = System::new(effect, 0);
    let (mut time, mut position) = (0.0, Vec3::ZERO);
    let moment = |index: u32| {
        let running = index < half;
        let dt = if running { RUNNING } else { effect.life[1] * 0.9 } / (half * STEPS_A_MOMENT) as f32;
        for _ in 0..STEPS_A_MOMENT {
            time += dt;
            if running {
                let velocity = Quat::from_rotation_y(TURN * (time / RUNNING - 0.5)) * Vec3::X * drive.speed;
                position += velocity * dt;
                system.emit(0, &Emitter::new(position, Vec3::Y, velocity), &drive.inputs);
            }
            system.step(dt);
        }
        Moment {
            time,
            count: system.count(),
            sprites: system.sprites().collect(),
            segments: system.segments().collect(),
        }
    };
    (0..COLUMNS * ROWS).map(moment).collect()
}

/// Looks down on the ground at a slant, with no perspective.
struct View {
    /// Takes the world to right, up and towards the eye.
    turn: Quat,
    centre: Vec2,
    pixels_a_metre: f32,
}

impl View {
    /// One framing that holds every moment, so that the cells can be compared.
    fn framing(moments: &[Moment]) -> Self {
        let turn = Quat::from_rotation_x(0.5) * Quat::from_rotation_y(0.25);
        let sprites =
            moments.iter().flat_map(|moment| &moment.sprites).map(|sprite| (sprite.position, sprite.size / 2.0));
        let edges = moments.iter().flat_map(|moment| &moment.segments).flat_map(|each| [each.from.left, each.to.right]);
        let all = sprites.chain(edges.map(|corner| (corner, 0.0))).map(|(at, radius)| ((turn * at).xy(), radius));
        let (min, max) = all.fold((Vec2::splat(-0.2), Vec2::splat(0.2)), |(min, max), (at, radius)| {
            (min.min(at - radius), max.max(at + radius))
        });
        Self { turn, centre: (min + max) / 2.0, pixels_a_metre: (cell() / (max - min)).min_element() * 0.92 }
    }

    fn pixel(&self, point: Vec3) -> Vec2 {
        ((self.turn * point).xy() - self.centre) * Vec2::new(1.0, -1.0) * self.pixels_a_metre + cell() / 2.0
    }

    /// Squares of one metre, in a grey that both smoke and rubber show against.
    fn ground(&self, pixel: Vec2) -> Vec3 {
        let on_screen = (pixel - cell() / 2.0) * Vec2::new(1.0, -1.0) / self.pixels_a_metre + self.centre;
        let (origin, ray) = (self.turn.inverse() * on_screen.extend(0.0), self.turn.inverse() * Vec3::Z);
        let square = (origin - ray * origin.y / ray.y).xz().floor();
        Vec3::new(0.1, 0.105, 0.115) * if (square.x + square.y).rem_euclid(2.0) < 1.0 { 1.0 } else { 0.8 }
    }

    fn draw(&self, canvas: &mut Canvas, moment: &Moment, paint: &Paint) {
        for Segment { from, to, .. } in &moment.segments {
            let corners = [(from, from.left, 0.0), (from, from.right, 1.0), (to, to.right, 1.0), (to, to.left, 0.0)];
            let corner = |(edge, at, u): (&paddock_particles::Edge, Vec3, f32)| Corner {
                pixel: self.pixel(at),
                uv: Vec2::new(u, edge.along),
                colour: edge.colour,
            };
            canvas.quad(corners.map(corner), 0, paint);
        }
        let mut sprites: Vec<&Sprite> = moment.sprites.iter().collect();
        sprites.sort_by(|a, b| (self.turn * a.position).z.total_cmp(&(self.turn * b.position).z));
        for sprite in sprites {
            let centre = self.pixel(sprite.position);
            let stretch = self.pixel(sprite.position + sprite.stretch) - centre;
            let axis = stretch.try_normalize().unwrap_or_else(|| Vec2::from_angle(sprite.rotation));
            // Anything under two pixels across would slip between them.
            let side = axis * (sprite.size * self.pixels_a_metre).max(2.0);
            let corner = |uv: Vec2| Corner {
                pixel: centre + (side + stretch) * (uv.x - 0.5) + side.perp() * (uv.y - 0.5),
                uv,
                colour: sprite.colour,
            };
            canvas.quad([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(corner), sprite.frame, paint);
        }
    }
}

fn cell() -> Vec2 {
    glam::UVec2::from(CELL).as_vec2()
}
