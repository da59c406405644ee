//! Builds particle effects and their textures from recipes.

mod cli;
mod preview;
mod recipe;
mod texture;

pub use cli::{Cli, run};

use paddock_pipeline::{Diagnostic, Generator, Job, Kind, Result};

pub const GENERATOR: Generator = Generator::new("gen-fx", "fx", &[Kind::Effect], build)
    .with_schema(|_, generator| generator.subschema_for::<recipe::EffectSpec>());

fn build(job: &Job) -> Result<()> {
    let (effect, texture) = recipe::read(job)?;
    job.write(&format!("{}.png", job.name()), png(&texture)?);
    job.write_baked(job.name(), &effect)
}

fn png(picture: &image::RgbaImage) -> Result<Vec<u8>> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, image::ImageFormat::Png).map_err(Diagnostic::failure)?;
    Ok(bytes.into_inner())
}
