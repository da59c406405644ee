//! What a colour's name or spelling means.

use glam::{Vec3, Vec4};
use indexmap::IndexMap;
use paddock_pipeline::{Diagnostic, Job, Result, Spanned};

use super::spec::PaletteSpec;
use super::srgb;
use super::swatch_file::{self, Format, Swatch};
use crate::checks::Checks;

/// Colours are linear, with their opacity in `w`.
#[derive(Default)]
pub(super) struct Colours {
    pub imports: IndexMap<String, Vec<Swatch>>,
    pub named: IndexMap<String, Vec4>,
}

impl Colours {
    pub(super) fn read(job: &Job, spec: &PaletteSpec, checks: &mut Checks) -> Self {
        let mut colours = Self::default();
        for (name, file) in &spec.import {
            colours.imports.insert(name.value.clone(), checks.ok(import(job, file)).unwrap_or_default());
        }
        for (index, (name, text)) in spec.colours.iter().enumerate() {
            if spec.colours.get_index_of(text.as_str()).is_some_and(|other| other > index) {
                let error = Diagnostic::error(&text.span, format!("the colour `{text}` is defined further down"));
                checks.fault(error.hint(format!("move it above `{name}`")));
                colours.named.insert(name.value.clone(), Vec4::ONE);
                continue;
            }
            let colour = checks.ok(colours.resolve(text)).unwrap_or(Vec4::ONE);
            colours.named.insert(name.value.clone(), colour);
        }
        colours
    }

    /// A name under `colours`, or `IMPORT.NAME`, or `IMPORT.NUMBER`, or any CSS colour.
    pub(super) fn resolve(&self, text: &Spanned<String>) -> Result<Vec4> {
        if let Some(&colour) = self.named.get(text.as_str()) {
            return Ok(colour);
        }
        if let Some((swatches, wanted)) =
            text.split_once('.').and_then(|(list, rest)| Some((self.imports.get(list)?, rest)))
        {
            return Ok(pick(swatches, wanted, text)?.extend(1.0));
        }
        match csscolorparser::parse(text) {
            // In bytes, because spellings such as `oklch` are converted with functions that differ by platform.
            Ok(colour) if Vec4::from(colour.to_array()).is_finite() => {
                let [red, green, blue, _] = colour.to_rgba8();
                Ok(srgb::from_bytes([red, green, blue]).extend(colour.a.clamp(0.0, 1.0)))
            }
            _ => {
                let css = "a CSS colour, such as `tomato`, \"#c8161d\" or \"hsl(358 80% 44%)\"";
                let error = Diagnostic::unknown(&text.span, "colour", text, self.named.keys().map(String::as_str));
                Err(error.hint(format!("a colour is a name from the palette, or {css}")).into())
            }
        }
    }
}

fn import(job: &Job, file: &Spanned<String>) -> Result<Vec<Swatch>> {
    let fault = |cause: &str| Diagnostic::error(&file.span, format!("cannot take colours from `{file}`: {cause}"));
    let format = Format::of(file)
        .ok_or_else(|| fault("its name does not end in `.gpl`, `.hex`, `.pal`, `.ase`, `.txt` or `.png`"))?;
    Ok(swatch_file::parse(&job.read_file(file)?, format).map_err(|cause| fault(&cause))?)
}

fn pick(swatches: &[Swatch], wanted: &str, text: &Spanned<String>) -> Result<Vec3, Diagnostic> {
    // A file that could not be read has had its error.
    if swatches.is_empty() {
        return Ok(Vec3::ONE);
    }
    let by_number = format!("give its place in the file, from 1 to {}", swatches.len());
    if let Ok(number) = wanted.parse::<usize>() {
        let swatch = number.checked_sub(1).and_then(|index| swatches.get(index));
        let missing =
            || Diagnostic::error(&text.span, format!("the file has no colour number {number}")).hint(by_number);
        return swatch.map(|swatch| srgb::from_bytes(swatch.srgb)).ok_or_else(missing);
    }
    let key = swatch_file::key(wanted);
    let mut matches = swatches.iter().filter(|swatch| swatch.name.as_ref() == Some(&key));
    let Some(first) = matches.next() else {
        let names = swatches.iter().filter_map(|swatch| swatch.name.as_deref());
        return Err(Diagnostic::unknown(&text.span, "colour", wanted, names).hint(format!("you can also {by_number}")));
    };
    if matches.any(|other| other.srgb != first.srgb) {
        return Err(Diagnostic::error(&text.span, format!("the file calls several colours `{wanted}`")).hint(by_number));
    }
    Ok(srgb::from_bytes(first.srgb))
}
