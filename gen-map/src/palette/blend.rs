//! The two forms that a material takes beside its own.
//!
//! Plain glTF cannot fade one material into another, but it multiplies a material by its vertices' colours. So
//! `NAME.blend` is the material in white, with its grain and its gloss, and the vertices carry the colour. `NAME.packed`
//! is the surface of a road that is made of it.

use glam::{Vec3, Vec4};

use super::Palette;
use super::sheet::Entry;

pub(super) const BLEND: &str = "blend";
pub(super) const PACKED: &str = "packed";
/// The share of a loose material's drag that is left in a road.
pub(super) const PACKED_DRAG: f32 = 0.2;

/// A material whose colour is in the vertices.
#[derive(Clone, Debug)]
pub(crate) struct Blend {
    /// The name of the white form.
    pub material: String,
    /// The colour that the palette gave it, as it looks from afar.
    pub colour: Vec3,
    /// What its texture multiplies by, on average.
    texture: Vec3,
}

impl Blend {
    /// The vertex colour that makes it look `colour`.
    pub(crate) fn vertex(&self, colour: Vec3) -> Vec4 {
        let wanted = (colour / self.texture).max(Vec3::ZERO);
        // Clipping one channel would change the hue.
        (wanted / wanted.max_element().max(1.0)).extend(1.0)
    }
}

pub(crate) fn packed(material: &str) -> String {
    format!("{material}.{PACKED}")
}

impl Palette {
    pub(crate) fn blend(&self, name: &str) -> Blend {
        let made = self.entry(name).and_then(|entry| entry.texture.as_ref());
        let texture = made.map_or(Vec3::ONE, |texture| texture.get().mean);
        let colour = self.material(name).unwrap_or_default().base_colour() * texture;
        Blend { material: format!("{name}.{BLEND}"), colour, texture }
    }

    /// The entry that `name` is a form of, and which form. That is empty for the material itself.
    pub(super) fn entry_behind<'a>(&self, name: &'a str) -> Option<(&Entry, &'a str)> {
        let derived = || {
            let (material, form) = name.rsplit_once('.').filter(|(_, form)| [BLEND, PACKED].contains(form))?;
            Some((self.entry(material)?, form))
        };
        self.entry(name).map(|entry| (entry, "")).or_else(derived)
    }
}
