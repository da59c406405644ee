//! The generated figure: a racing driver in suit, gloves, boots and helmet.
//!
//! It is drawn at 176 cm with the proportions of an average adult, then scaled. Each part is modelled in the
//! frame of its first bone, hanging along -Y, for the left side.

mod arm;
mod helmet;
mod leg;
mod surface;
mod torso;

use glam::{Affine3A, Mat4, Vec3};
use paddock_formats::pose::{Bone, Side};
use paddock_gltf::Material;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::figure::Figure;
use crate::shell::Shell;

/// Each multiplies one measure of the body, before the whole is scaled to its height.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Proportions {
    pub(crate) legs: f32,
    pub(crate) arms: f32,
    pub(crate) shoulders: f32,
    pub(crate) girth: f32,
    pub(crate) head: f32,
}

/// The materials of the figure, which a recipe colours by these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Paint {
    /// The overalls.
    Suit,
    /// The stripes on the suit.
    Stripes,
    /// The dark edges, such as the cuffs, the soles and the visor's frame.
    Trim,
    /// The gloves.
    Gloves,
    /// The boots.
    Boots,
    /// The helmet's shell.
    Helmet,
    /// The stripe on the helmet.
    HelmetStripe,
    /// The helmet's visor.
    Visor,
}

/// For each paint in order: its name, the grey that it is until a recipe colours it, its roughness and its metal.
const FINISHES: [(&str, f32, f32, f32); 8] = [
    ("suit", 0.3, 0.85, 0.0),
    ("stripes", 0.7, 0.85, 0.0),
    ("trim", 0.03, 0.8, 0.0),
    ("gloves", 0.5, 0.75, 0.0),
    ("boots", 0.1, 0.6, 0.0),
    ("helmet", 0.7, 0.25, 0.0),
    ("helmet_stripe", 0.2, 0.25, 0.0),
    ("visor", 0.02, 0.12, 0.6),
];

/// The figure as it is drawn.
struct Drawing {
    figure: Figure,
    proportions: Proportions,
}

fn mirror(side: Side) -> Affine3A {
    Affine3A::from_scale(Vec3::new(side.sign(), 1.0, 1.0))
}

impl Drawing {
    fn joint(&mut self, bone: Bone, place: Affine3A, at: Vec3) {
        self.figure.joints.insert(bone, place.transform_point3(at));
    }
}

/// `colour` gives a paint's linear colour, if the recipe has one.
pub(crate) fn build(height: f32, proportions: Proportions, colour: impl Fn(Paint) -> Option<Vec3>) -> Figure {
    use Paint::{Boots, Gloves, Helmet, HelmetStripe, Stripes, Suit, Trim, Visor};
    let paints = [Suit, Stripes, Trim, Gloves, Boots, Helmet, HelmetStripe, Visor];
    let finish = |(paint, (name, grey, roughness, metallic)): (_, (&str, _, _, _))| {
        let colour = colour(paint).unwrap_or(Vec3::splat(grey));
        (name.to_owned(), Material { colour, roughness, metallic, ..Material::default() })
    };
    let shells = paints.map(|paint| Shell { skinned: true, material: Some(paint as usize), ..Shell::default() }).into();
    let figure =
        Figure { shells, materials: paints.into_iter().zip(FINISHES).map(finish).collect(), ..Figure::default() };
    let mut drawing = Drawing { figure, proportions };
    drawing.torso();
    drawing.helmet();
    for side in Side::BOTH {
        drawing.arm(side);
        drawing.leg(side);
    }
    let mut figure = drawing.figure;
    let (floor, top) = figure.span();
    figure
        .transform(Mat4::from_scale(Vec3::splat(height / (top - floor))) * Mat4::from_translation(Vec3::NEG_Y * floor));
    figure
}
