//! The `palette` kind: every colour and material, and what each is like to drive on.

mod blend;
mod colours;
mod grain;
mod lint;
mod review;
mod sheet;
mod sounds;
mod spec;
pub(crate) mod srgb;
mod step;
mod swatch_file;

use std::sync::{Arc, Mutex};

use glam::Vec3;
use paddock_formats::palette::Surface;
use paddock_pipeline::picture;
use paddock_pipeline::scene::{Alpha, Material, Scene, Slot};
use paddock_pipeline::svg::Drawing;
use paddock_pipeline::{Diagnostic, Job, Kind, Recipe, Result, Spanned};
use serde::Deserialize;
use serde::de::DeserializeOwned;

pub(crate) use blend::{Blend, packed};
use sheet::{Entry, Origin, Sheet, in_full};
pub(crate) use spec::PaletteSpec;
use step::Asked;

/// The palette of a recipe that names none.
const USUAL: &str = "palette";

/// The materials that one recipe can wear.
#[derive(Clone)]
pub(crate) struct Palette {
    name: String,
    /// Its own palette, and then the built-in one, from which built-in props take what the project does not define.
    sheets: Arc<[Sheet]>,
    asked: Arc<Mutex<Asked>>,
}

impl Palette {
    /// The palette `name`. With none: the project's `palette`, else its only palette, else the built-in one.
    pub(crate) fn of(job: &Job, name: Option<&Spanned<String>>) -> Result<Self> {
        let own = match (name, job.names(Kind::Palette).as_slice()) {
            (Some(name), _) => job.load(name, Kind::Palette)?,
            (None, [only]) => job.stock(only, Kind::Palette)?,
            (None, all) if all.is_empty() || all.iter().any(|name| name == USUAL) => job.stock(USUAL, Kind::Palette)?,
            (None, all) => {
                let error =
                    Diagnostic::error(job.recipe().span(), "the project has several palettes, and this names none");
                return Err(error.hint(format!("add `palette: {}`, or call one of them `{USUAL}`", all[0])).into());
            }
        };
        let stock = stock(job);
        let sheets = [Sheet::read(job, &own, stock.as_ref())?].into_iter().chain(stock).collect();
        Ok(Self { name: own.name().to_owned(), sheets, asked: Arc::default() })
    }

    /// The one that `recipe` names, or else `outer`, or else the project's. Any faults of the recipe as a `T` come first.
    pub(crate) fn of_recipe<T: DeserializeOwned>(job: &Job, recipe: &Recipe, outer: Option<&Self>) -> Result<Self> {
        #[derive(Deserialize)]
        struct Choice {
            palette: Option<Spanned<String>>,
        }
        let palette = recipe.only(&["palette"]).decode().and_then(|Choice { palette }| match (palette, outer) {
            (None, Some(outer)) => Ok(outer.clone()),
            (name, _) => Self::of(job, name.as_ref()),
        });
        palette.or_else(|errors| recipe.decode::<T>().and(Err(errors)))
    }

    /// An error with a suggestion, unless there is such a material.
    pub(crate) fn check(&self, name: &Spanned<String>) -> Result<()> {
        if self.entry(name).is_some() {
            return Ok(());
        }
        let mut known: Vec<&str> =
            self.sheets.iter().flat_map(|sheet| sheet.materials.keys()).map(String::as_str).collect();
        let mut seen = std::collections::HashSet::new();
        known.retain(|name| seen.insert(*name));
        Err(Diagnostic::unknown(&name.span, "material", name, known).into())
    }

    pub(crate) fn material(&self, name: &str) -> Option<Material> {
        let (entry, form) = self.entry_behind(name)?;
        let mut material = entry.material.clone();
        if form == blend::BLEND {
            material.colour = Vec3::ONE;
        }
        if let Some(made) = entry.texture.as_ref().map(|texture| texture.get()) {
            material.maps.insert(Slot::Colour, made.texture.clone());
            if made.has_holes && material.alpha == Alpha::Opaque {
                material.alpha = Alpha::Mask(0.5);
            }
        }
        Some(material)
    }

    /// The palette's usual surface for a material that it lacks, such as one from a user's glTF.
    pub(crate) fn surface(&self, name: &str) -> Surface {
        match self.entry_behind(name) {
            Some((entry, blend::PACKED)) => {
                Surface { drag: entry.surface.drag * blend::PACKED_DRAG, ..entry.surface.clone() }
            }
            Some((entry, _)) => entry.surface.clone(),
            None => self.sheets[0].surface.clone(),
        }
    }

    /// Gives `drawing` a class that fills with the material's colour, or with grey if there is no such material.
    pub(crate) fn class(&self, drawing: &mut Drawing, material: &str) -> String {
        let colour = self.entry(material).map_or(Vec3::splat(0.3), |entry| entry.material.colour);
        // A space would make two classes of it.
        let class = format!("m_{}", material.replace(' ', "\t"));
        drawing.class(&class, &format!("fill:{}", srgb::to_css(colour)));
        class
    }

    /// The linear colour of a named colour, a material or a CSS spelling.
    pub(crate) fn colour(&self, text: &Spanned<String>) -> Result<Vec3> {
        let named = |sheet: &Sheet| match sheet.colours.named.get(text.as_str()) {
            Some(colour) => Some(colour.truncate()),
            None => sheet.materials.get(text.as_str()).map(|entry| entry.material.colour),
        };
        self.asked().colour(text);
        match self.sheets.iter().find_map(named) {
            Some(colour) => Ok(colour),
            None => Ok(self.sheets[0].colours.resolve(text)?.truncate()),
        }
    }

    /// Gives `scene` each material that its meshes wear and it lacks.
    pub(crate) fn dress(&self, scene: &mut Scene) {
        for name in scene.meshes.iter().flat_map(|mesh| &mesh.primitives).map(|primitive| &primitive.material) {
            if !scene.materials.contains_key(name) {
                scene.materials.extend(self.material(name).map(|material| (name.clone(), material)));
            }
        }
    }

    fn entry(&self, name: &str) -> Option<&Entry> {
        self.asked().material(name);
        self.sheets.iter().find_map(|sheet| sheet.materials.get(name))
    }
}

/// The built-in palette, where the command has one, less the effects and sounds that this project does not build.
fn stock(job: &Job) -> Option<Sheet> {
    let mut sheet = Sheet::read(job, &job.stock(&format!("builtin:{USUAL}"), Kind::Palette).ok()?, None).ok()?;
    let (effects, built) = (job.names(Kind::Effect), job.names(Kind::Sound));
    for surface in sheet.materials.values_mut().map(|entry| &mut entry.surface) {
        surface.sliding.retain(|effect| effects.contains(effect));
        surface.rolling.retain(|effect| effects.contains(effect));
        sounds::keep_built(&mut surface.sounds, &built);
    }
    Some(sheet)
}

pub(crate) fn bake(job: &Job) -> Result<()> {
    let stock = stock(job);
    let sheet = Sheet::read(job, job.recipe(), stock.as_ref())?;
    let surfaces = sheet.spec.materials.values().map(|material| in_full(material).surface);
    for surface in surfaces.chain([sheet.spec.surface.clone()]) {
        surface
            .sliding
            .iter()
            .chain(&surface.rolling)
            .flatten()
            .for_each(|effect| drop(job.need(effect, Kind::Effect)));
        surface.sounds.names().for_each(|sound| drop(job.need(sound, Kind::Sound)));
    }
    for texture in sheet.materials.values().filter_map(|entry| entry.texture.as_ref()) {
        if let Origin::File { bytes, .. } = &texture.origin
            && let Err(cause) = picture::decode(bytes)
        {
            job.report(Diagnostic::error(
                &texture.name.span,
                format!("cannot use the image `{}`: {cause}", texture.name),
            ));
        }
    }
    lint::unused(job, &sheet, stock.as_ref());
    let baked = review::baked(&sheet);
    job.write(&format!("{}.svg", job.name()), review::swatches(job.name(), &baked));
    job.write_baked(job.name(), &baked)
}
