//! Letters that egui's own fonts lack, such as those of a Japanese title, come from the system's fonts.
//!
//! egui's own provider of these would add its renderer of colour fonts to the player.

use std::sync::{Arc, LazyLock};

use egui::epaint::text::{FallbackRequest, FontData, FontInsert};
use skrifa::{FontRef, MetadataProvider};

/// They are not looked for until a letter is missing, as that can take a second.
static SYSTEM: LazyLock<fontdb::Database> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    fonts.load_system_fonts();
    fonts
});

pub(crate) fn context() -> egui::Context {
    let context = egui::Context::default();
    context.add_font_provider(Arc::new(plainest_font_with));
    context
}

fn plainest_font_with(request: &FallbackRequest<'_>) -> Option<FontInsert> {
    let letter = request.cluster.chars().next().filter(|letter| !letter.is_control())?;
    let mut faces: Vec<_> = SYSTEM.faces().collect();
    faces.sort_by_key(|face| {
        let is_fancy = face.monospaced || face.post_script_name.contains("Serif");
        (face.style != fontdb::Style::Normal, face.weight.0.abs_diff(400), is_fancy, &face.post_script_name)
    });
    faces.into_iter().find_map(|face| {
        let data = SYSTEM.with_face_data(face.id, |bytes, index| {
            let font = FontRef::from_index(bytes, index).ok()?;
            // A font of pictures has no outlines to draw.
            font.outline_glyphs().get(font.charmap().map(letter)?)?;
            Some(FontData::from_blob(Arc::new(bytes.to_vec()), index))
        });
        Some(FontInsert::new(&face.post_script_name, data??, Vec::new()))
    })
}
