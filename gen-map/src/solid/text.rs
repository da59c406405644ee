//! Lettering in 3D, from the outlines of a built-in font.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, Quat, Vec2, Vec3};
use manifold_rust::cross_section::CrossSection;
use manifold_rust::linalg;
use paddock_pipeline::Point;
use paddock_pipeline::units::Length;
use schemars::JsonSchema;
use serde::Deserialize;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::extrude::extrude;
use super::{Extent, Fault, Solid, positive, require};

const MOST_CHARACTERS: usize = 2000;
/// These three are in capital heights. The font is light, so each stroke is thickened to read from far away.
const THICKENING: f64 = 0.038;
const TRACKING: f32 = 0.07;
const LINE_PITCH: f32 = 1.75;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct TextSpec {
    /// One or more lines, in Latin, Greek or Cyrillic letters.
    pub text: String,
    /// The middle of the block, on the back of the letters. Default: the origin.
    #[serde(default)]
    pub centre: Point,
    /// The height of a capital. Lines are 1.75 of it apart.
    pub height: Length,
    /// How far the letters stand out. Default: `1 cm`.
    pub depth: Option<Length>,
    /// The text shrinks if it is wider than this.
    pub width: Option<Length>,
    /// The way that the letters face. Default: `forward`.
    #[serde(default)]
    pub facing: Facing,
    /// How its lines line up. Default: `centre`.
    #[serde(default)]
    pub align: Align,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Facing {
    /// Read from the front.
    #[default]
    Forward,
    /// Read from behind.
    Back,
    /// Read from the left.
    Left,
    /// Read from the right.
    Right,
    /// Lying on the ground, to be read by someone going forward.
    Up,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Align {
    /// By their left ends.
    Left,
    /// By their middles.
    #[default]
    Centre,
    /// By their right ends.
    Right,
}

#[derive(Default)]
struct Pen(Vec<Vec<Vec2>>);

impl Pen {
    /// Follows a Bézier curve from the last point, by de Casteljau's construction.
    fn curve(&mut self, controls: &[Vec2], steps: usize) {
        let Some(contour) = self.0.last_mut() else { return };
        let start = contour[contour.len() - 1];
        for step in 1..=steps {
            let mut points = [&[start], controls].concat();
            while points.len() > 1 {
                points = points.windows(2).map(|pair| pair[0].lerp(pair[1], step as f32 / steps as f32)).collect();
            }
            contour.push(points[0]);
        }
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.push(vec![Vec2::new(x, y)]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.curve(&[Vec2::new(x, y)], 1);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.curve(&[Vec2::new(cx, cy), Vec2::new(x, y)], 2);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.curve(&[Vec2::new(cx0, cy0), Vec2::new(cx1, cy1), Vec2::new(x, y)], 4);
    }

    fn close(&mut self) {}
}

/// A glyph's thickened outlines, in capital heights.
fn glyph_outlines(font: &FontRef, glyph: GlyphId, capital: f32) -> Vec<Vec<Vec2>> {
    let mut pen = Pen::default();
    let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::default());
    if font.outline_glyphs().get(glyph).is_none_or(|outline| outline.draw(settings, &mut pen).is_err()) {
        return Vec::new();
    }
    let exact = |point: &Vec2| linalg::Vec2::new((point.x / capital).into(), (point.y / capital).into());
    // TrueType winds its outlines clockwise.
    let contours = pen.0.iter().map(|contour| contour.iter().rev().map(exact).collect()).collect();
    const MITRE: i32 = 2;
    let bold = CrossSection::from_polygons_fill(contours).offset_with_params(THICKENING, MITRE, 2.0, 0).simplify(0.008);
    let rounded = |point: &linalg::Vec2| Vec2::new(point.x as f32, point.y as f32);
    bold.to_polygons().iter().map(|outline| outline.iter().map(rounded).collect()).collect()
}

/// Anticlockwise triangles that fill the letters of `text`, with its middle at the origin.
pub(crate) fn lettering(text: &str, height: Length, width: Option<Length>) -> Result<Vec<[Vec2; 3]>, Fault> {
    let (centre, depth, facing, align) = Default::default();
    let solid = TextSpec { text: text.to_owned(), centre, height, depth, width, facing, align }.solid()?;
    let fronts = solid.faces.iter().map(|face| solid.triangle(face)).filter(|it| it.iter().all(|at| at.z > 0.0));
    Ok(fronts.map(|corners| corners.map(Vec3::truncate)).collect())
}

impl TextSpec {
    pub(super) fn solid(&self) -> Result<Solid, Fault> {
        require(self.text.chars().count() <= MOST_CHARACTERS, || format!("it has over {MOST_CHARACTERS} characters"))?;
        let font = FontRef::new(epaint_default_fonts::UBUNTU_LIGHT).map_err(|error| Fault::new(error.to_string()))?;
        let metrics = font.metrics(Size::unscaled(), LocationRef::default());
        let capital = metrics.cap_height.unwrap_or(0.7 * f32::from(metrics.units_per_em));
        let advances = font.glyph_metrics(Size::unscaled(), LocationRef::default());

        // Each line's glyphs with where they start, and its width.
        let mut lines = Vec::new();
        for line in self.text.trim_end().lines() {
            let (mut glyphs, mut pen) = (Vec::new(), 0.0);
            for character in line.trim_end().chars().map(|c| if c.is_whitespace() { ' ' } else { c }) {
                let glyph = font.charmap().map(character).ok_or_else(|| {
                    Fault::new(format!("the font has no {character:?}")).hint("it covers Latin, Greek and Cyrillic")
                })?;
                glyphs.push((glyph, pen + TRACKING / 2.0));
                pen += advances.advance_width(glyph).unwrap_or(0.0) / capital + TRACKING;
            }
            lines.push((glyphs, pen));
        }
        let widest = lines.iter().map(|line| line.1).fold(0.0, f32::max);
        let room = self.width.map(|width| positive(width, "width")).transpose()?.unwrap_or(f32::INFINITY);
        let size = positive(self.height, "height")?.min(room / widest);
        let depth = Extent { min: 0.0, max: positive(self.depth.unwrap_or(Length(0.01)), "depth")? / size };

        let mut block = Solid::default();
        for (row, (glyphs, width)) in lines.iter().enumerate() {
            let left = match self.align {
                Align::Left => -widest / 2.0,
                Align::Centre => -width / 2.0,
                Align::Right => widest / 2.0 - width,
            };
            let baseline = ((lines.len() - 1) as f32 / 2.0 - row as f32) * LINE_PITCH - 0.5;
            for &(glyph, start) in glyphs {
                let letter = extrude(&glyph_outlines(&font, glyph, capital), depth, 0.0)?;
                block.append(&letter.transformed(Affine3A::from_translation(Vec3::new(left + start, baseline, 0.0))));
            }
        }
        require(!block.faces.is_empty(), || "its `text` is blank".to_owned())?;
        block.faces.iter_mut().for_each(|face| face.uvs = face.uvs.map(|uv| uv * size));
        Ok(block.transformed(self.frame() * Affine3A::from_scale(Vec3::splat(size))))
    }

    /// Its +X is the way that the text reads, and its +Z faces the reader.
    pub(crate) fn frame(&self) -> Affine3A {
        let turn = match self.facing {
            Facing::Forward => Quat::IDENTITY,
            Facing::Back => Quat::from_rotation_y(PI),
            Facing::Left => Quat::from_rotation_y(FRAC_PI_2),
            Facing::Right => Quat::from_rotation_y(-FRAC_PI_2),
            Facing::Up => Quat::from_rotation_y(PI) * Quat::from_rotation_x(-FRAC_PI_2),
        };
        Affine3A::from_rotation_translation(turn, self.centre.vec3())
    }
}
