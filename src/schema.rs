//! `paddock schema`: the keys of every kind of recipe, from the types that decode them.

mod editor;
#[cfg(test)]
mod reference;
mod shape;
mod wording;

use std::path::PathBuf;

use paddock_files::{Claim, Writer};
use paddock_pipeline::{Kind, Project, ProjectArgs, Result};
use schemars::SchemaGenerator;

use self::shape::Shape;
use crate::GENERATORS;
use crate::deliveries::Settings;
use crate::embedded::{DEMO, builtins, files};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  paddock schema -o paddock.schema.json")]
pub(crate) struct Args {
    /// Write it to this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(crate) fn run(arguments: &Args) -> Result<()> {
    match &arguments.output {
        Some(path) => Writer::default().save(path, text().as_bytes(), Claim::Named(&["json", ""]))?,
        None => ProjectArgs::default().print(&(), &text()),
    }
    Ok(())
}

/// The JSON Schema of a recipe of any kind, and of `paddock.yaml`.
pub(crate) fn text() -> String {
    paddock_formats::json::to_text(&editor::schema(&kinds(), &settings())).expect("a schema is plain JSON")
}

struct KindOfRecipe {
    name: String,
    meaning: String,
    body: Shape,
    /// As `builtin:NAME`.
    builtins: Vec<String>,
}

fn settings() -> Shape {
    let mut schemas = SchemaGenerator::default();
    Shape::read(schemas.subschema_for::<Settings>().as_value(), schemas.definitions())
}

fn kinds() -> Vec<KindOfRecipe> {
    let mut schemas = SchemaGenerator::default();
    let names = Shape::read(schemas.subschema_for::<Kind>().as_value(), schemas.definitions());
    let library = Project::builtin("out", builtins());
    let mut stock: Vec<String> =
        files(&DEMO).iter().filter_map(|(path, _)| Some(format!("builtin:{}", path.file_stem()?.to_str()?))).collect();
    stock.sort();
    let all = GENERATORS.iter().flat_map(|generator| generator.kinds.iter().map(move |kind| (*kind, generator.schema)));
    all.map(|(kind, schema)| {
        let name = kind.to_string();
        KindOfRecipe {
            meaning: names.words().filter(|word| word.name == name).map(|word| word.meaning.as_str()).collect(),
            body: Shape::read(schema(kind, &mut schemas).as_value(), schemas.definitions()),
            builtins: stock
                .iter()
                .filter(|name| {
                    library
                        .kind_of(&paddock_pipeline::Spanned::argument("the library", name))
                        .is_ok_and(|of| of == kind)
                })
                .cloned()
                .collect(),
            name,
        }
    })
    .collect()
}
