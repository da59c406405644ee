//! `kind: prop`: a model that a level, a track or another model places.

use glam::{Quat, Vec3};
use paddock_formats::model::Prop;
use paddock_pipeline::memo::Key;
use paddock_pipeline::{Job, Recipe, Result};

use crate::lint::Survey;
use crate::model::spec::ModelSpec;
use crate::model::{self, Built, Draft, Take};
use crate::palette::Palette;

/// A prop for placing. `palette` serves unless the recipe names its own. It is linted when it is baked, not here.
pub(crate) fn build(job: &Job, recipe: &Recipe, palette: &Palette, take: Take) -> Result<Built> {
    let palette = Palette::of_recipe::<ModelSpec>(job, recipe, Some(palette))?;
    palette.step(job, (Key::new("prop").with_debug(&take), recipe), |job, palette| {
        let draft = Draft { take, ..Draft::default() };
        Ok(model::make(job, job.recipe(), &job.recipe().decode()?, palette, draft)?.finish(job.name()))
    })
}

pub(crate) fn bake(job: &Job) -> Result<()> {
    let spec: ModelSpec = job.recipe().decode()?;
    let palette = Palette::of(job, spec.palette.as_ref())?;
    let draft = model::make(job, job.recipe(), &spec, &palette, Draft::default())?;
    job.report(Survey::new(&draft).prop());
    job.write(&format!("{}.svg", job.name()), model::three_view(job.name(), &draft, &spec.table, &palette));
    let Built { model, mut scene } = draft.finish(job.name());
    scene.collision.add_model(&model, 1.0, Quat::IDENTITY, Vec3::ZERO);
    crate::write_scene(job, &scene);
    job.write_baked(job.name(), &Prop(model))
}
