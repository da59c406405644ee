//! A change of colour moves no geometry, so a job that wore it only has its last GLB and drawing repainted.

use std::collections::BTreeMap;

use paddock_formats::manifest::hash;
use paddock_pipeline::scene::repainted;
use paddock_pipeline::{Job, Spanned, svg};
use serde::{Deserialize, Serialize};

use super::Palette;
use super::sheet::Origin;

/// What a job took from a palette, apart from what repainting replaces.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) enum Taken {
    /// Its name, if the recipe gave one, and a hash of all but its materials' finishes.
    Palette(Option<String>, String),
    /// A colour that went elsewhere than into a material, such as the sky's, as bits.
    Colour(String, [u32; 3]),
    /// The same for a material's colour that went into vertices.
    Blend(String, [u32; 3]),
    /// Materials were changed after they were taken, so the palette's cannot be put in their place.
    Altered,
}

impl Palette {
    pub(super) fn note(&self, taken: &Taken) {
        self.notes.add(serde_json::to_string(taken).unwrap_or_default());
    }

    pub(crate) fn forbid_repainting(&self) {
        self.note(&Taken::Altered);
    }

    pub(super) fn hash_without_finishes(&self) -> String {
        let mut text = String::new();
        for sheet in &self.sheets {
            text += &format!("{:?}", sheet.surface);
            for (name, entry) in &sheet.materials {
                let texture = entry.texture.as_ref().map(|texture| match &texture.origin {
                    Origin::Grain(grain) => format!("{grain:?}"),
                    Origin::File { bytes, tile } => format!("{} {tile:?}", hash(bytes)),
                });
                let material = &entry.material;
                text += &format!("{:?}", (name, material.opacity, material.double_sided, texture, &entry.surface));
            }
        }
        hash(text.as_bytes())
    }
}

/// Whether that was all that the job needed.
pub(crate) fn repaint(job: &Job) -> bool {
    job.retouch(|notes, files| {
        let taken: Vec<Taken> = notes.iter().map(|note| serde_json::from_str(note).ok()).collect::<Option<_>>()?;
        let mut palettes = taken
            .iter()
            .filter_map(|each| if let Taken::Palette(name, hash) = each { Some((name, hash)) } else { None });
        // With two, there is no telling which a material came from.
        let (Some((name, hash)), None) = (palettes.next(), palettes.next()) else { return None };
        let name = name.as_ref().map(|name| Spanned::argument("the cache", name));
        let palette =
            Palette::of(job, name.as_ref()).ok().filter(|palette| palette.hash_without_finishes() == *hash)?;
        let still_holds = |each: &Taken| match each {
            Taken::Palette(..) => true,
            Taken::Colour(text, bits) => palette
                .colour(&Spanned::argument("the cache", text))
                .is_ok_and(|now| now.to_array().map(f32::to_bits) == *bits),
            Taken::Blend(name, bits) => palette.blend(name).colour.to_array().map(f32::to_bits) == *bits,
            Taken::Altered => false,
        };
        taken.iter().all(still_holds).then_some(())?;
        let materials = palette.sheets.iter().flat_map(|sheet| sheet.materials.keys());
        let styles: BTreeMap<String, String> = materials.map(|name| palette.style(name)).collect();
        for (file, bytes) in files {
            if file.ends_with(".glb") {
                *bytes = repainted(bytes, |name| palette.material(name))?;
            } else if file.ends_with(".svg") {
                *bytes = svg::restyled(str::from_utf8(bytes).ok()?, &styles)?.into_bytes();
            }
        }
        Some(())
    })
}
