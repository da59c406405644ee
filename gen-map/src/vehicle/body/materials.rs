//! A body's materials: the file's own, as the recipe changes or replaces them.

use indexmap::IndexMap;
use paddock_pipeline::scene::{Material, Slot};
use paddock_pipeline::{Diagnostic, Form, Result};

use super::names::matches;
use super::spec::{BodySpec, Retouch};
use crate::checks::Checks;
use crate::palette::Palette;

/// Sets a file's materials apart from the palette's, which may have the same names.
pub(in crate::vehicle) const PREFIX: &str = "body.";

pub(super) struct Worn {
    pub name: String,
    pub material: Material,
    /// Whether it is the palette's, which the file's vertex colours would only stain.
    pub is_replaced: bool,
    /// Whether the recipe says which of its sides are drawn.
    pub has_sides: bool,
}

/// One for each of the file's. Where several entries match it, they apply in order.
pub(super) fn worn(own: &IndexMap<String, Material>, spec: &BodySpec, palette: &Palette) -> Result<Vec<Worn>> {
    let as_it_is = |(name, material): (&String, &Material)| Worn {
        name: format!("{PREFIX}{name}"),
        material: material.clone(),
        is_replaced: false,
        has_sides: false,
    };
    let (mut all, mut checks): (Vec<Worn>, _) = (own.iter().map(as_it_is).collect(), Checks::default());
    for (pattern, change) in &spec.materials {
        if !own.keys().any(|name| matches(pattern, name)) {
            let known = own.keys().map(String::as_str);
            checks.fault(Diagnostic::unknown(&pattern.span, "material of the file", pattern, known));
        }
        for (name, worn) in own.keys().zip(&mut all).filter(|(name, _)| matches(pattern, name)) {
            match change {
                Form::Scalar(other) | Form::List(other) => {
                    checks.ok(palette.check(other));
                    let material = palette.material(other).unwrap_or_default();
                    *worn = Worn { name: other.value.clone(), material, is_replaced: true, has_sides: true };
                }
                Form::Map(retouch) => {
                    worn.name = format!("{PREFIX}{name}");
                    worn.has_sides |= retouch.double_sided.is_some();
                    retouch.apply(&mut worn.material, palette, &mut checks);
                }
            }
        }
    }
    checks.finish(all)
}

impl Retouch {
    fn apply(&self, material: &mut Material, palette: &Palette, checks: &mut Checks) {
        let colour = self.colour.as_ref().and_then(|colour| checks.ok(palette.colour(colour)));
        material.colour = colour.unwrap_or(material.colour);
        self.opacity.iter().for_each(|opacity| material.set_opacity(checks.within(opacity, 0.0..=1.0)));
        // A number in the recipe is the value itself, and no factor of a map's.
        if self.roughness.is_some() || self.metallic.is_some() {
            material.maps.remove(&Slot::MetallicRoughness).into_iter().for_each(|_| material.metallic = 0.0);
        }
        material.roughness = checks.or(&self.roughness, material.roughness, 0.0..=1.0);
        material.metallic = checks.or(&self.metallic, material.metallic, 0.0..=1.0);
        if let Some(strength) = &self.emissive {
            material.emissive = material.colour * checks.within(strength, 0.0..=1000.0);
        }
        material.double_sided = self.double_sided.unwrap_or(material.double_sided);
        material.maps.retain(|slot, _| *slot != Slot::Colour || self.texture != Some(false));
    }
}
