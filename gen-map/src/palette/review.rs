//! A palette's JSON and its sheet of swatches.

use glam::Vec2;
use paddock_formats::palette::{Finish, Palette, Swatch};
use paddock_pipeline::svg::Drawing;

use super::sheet::{Entry, Sheet};
use super::srgb;

const COLUMNS: usize = 8;
const CELL: Vec2 = Vec2::new(150.0, 112.0);
const SWATCH: Vec2 = Vec2::new(138.0, 64.0);
const HEADING: f32 = 44.0;
const MARGIN: f32 = 16.0;

pub(super) fn baked(sheet: &Sheet) -> Palette {
    let swatch = |swatch: &super::swatch_file::Swatch| Swatch {
        name: swatch.name.clone(),
        colour: srgb::to_css(srgb::from_bytes(swatch.srgb)),
    };
    let finish = |Entry { material, texture, surface, .. }: &Entry| Finish {
        colour: srgb::to_css(material.colour),
        opacity: material.opacity,
        roughness: material.roughness,
        metallic: material.metallic,
        emissive: material.emissive.max_element() / material.colour.max_element().max(f32::MIN_POSITIVE),
        texture: texture.as_ref().map(|texture| texture.name.value.clone()),
        surface: (*surface != sheet.surface).then(|| surface.clone()),
    };
    let colours = &sheet.colours;
    Palette {
        imports: colours.imports.iter().map(|(name, all)| (name.clone(), all.iter().map(swatch).collect())).collect(),
        colours: colours.named.iter().map(|(name, colour)| (name.clone(), srgb::to_css(colour.truncate()))).collect(),
        surface: sheet.surface.clone(),
        materials: sheet.materials.iter().map(|(name, entry)| (name.clone(), finish(entry))).collect(),
    }
}

struct Tile {
    label: String,
    note: String,
    css: String,
}

pub(super) fn swatches(name: &str, palette: &Palette) -> String {
    let plain = |label: String, colour: &str| Tile { label, note: colour.to_owned(), css: format!("fill:{colour}") };
    let mut sections: Vec<(String, Vec<Tile>)> = vec![
        ("Materials".to_owned(), palette.materials.iter().map(|(name, finish)| material_tile(name, finish)).collect()),
        ("Colours".to_owned(), palette.colours.iter().map(|(name, colour)| plain(name.clone(), colour)).collect()),
    ];
    for (import, all) in &palette.imports {
        let label = |index: usize, swatch: &Swatch| format!("{} {}", index + 1, swatch.name.as_deref().unwrap_or(""));
        let tiles = all.iter().enumerate().map(|(index, swatch)| plain(label(index, swatch), &swatch.colour));
        sections.push((format!("Imported as {import}"), tiles.collect()));
    }
    sections.retain(|(_, tiles)| !tiles.is_empty());
    let height_of = |tiles: &[Tile]| HEADING + tiles.len().div_ceil(COLUMNS) as f32 * CELL.y;
    let size = Vec2::new(COLUMNS as f32 * CELL.x, sections.iter().map(|(_, tiles)| height_of(tiles)).sum());
    let mut drawing = Drawing::new(name, Vec2::splat(-MARGIN), size + MARGIN, 0);
    drawing.class("page", "fill:#fff");
    drawing.class("heading", "font-size:20px;font-weight:bold");
    drawing.class("label", "font-size:14px");
    drawing.class("note", "font-size:11px;fill:#666");
    drawing.class("swatch", "stroke:#0004");
    drawing.rect("page", Vec2::splat(-MARGIN), size + MARGIN);
    let mut top = 0.0;
    for (section, (heading, tiles)) in sections.iter().enumerate() {
        drawing.text("heading", Vec2::new(0.0, top + HEADING - 14.0), heading);
        for (index, tile) in tiles.iter().enumerate() {
            let corner =
                Vec2::new((index % COLUMNS) as f32, (index / COLUMNS) as f32) * CELL + Vec2::Y * (top + HEADING);
            let class = format!("s{section}-{}", tile.label.trim().replace(' ', "-"));
            drawing.class(&class, &tile.css);
            drawing.rect(&format!("swatch {class}"), corner, corner + SWATCH);
            drawing.text("label", corner + Vec2::Y * (SWATCH.y + 17.0), &tile.label);
            drawing.text("note", corner + Vec2::Y * (SWATCH.y + 32.0), &tile.note);
        }
        top += height_of(tiles);
    }
    drawing.finish()
}

/// The note leaves the colour to the class, so that a change of colour is one line here.
fn material_tile(name: &str, finish: &Finish) -> Tile {
    let traits = [
        finish.texture.clone(),
        (finish.metallic > 0.0).then(|| format!("metal {:.1}", finish.metallic)),
        (finish.emissive > 0.0).then(|| format!("glow {:.1}", finish.emissive)),
        Some(format!("rough {:.1}", finish.roughness)),
    ];
    let note = traits.into_iter().flatten().collect::<Vec<_>>().join(", ");
    Tile { label: name.to_owned(), note, css: format!("fill:{};fill-opacity:{:.2}", finish.colour, finish.opacity) }
}
