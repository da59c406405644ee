//! What `paddock.yaml` can ask for, and how each thing is made.

use std::path::{Path, PathBuf};

use gen_audio::LadderSpec;
use gen_pose::FitSpec;
use paddock_files::Purpose;
use paddock_pipeline::scene::Profile;
use paddock_pipeline::{Diagnostic, Kind, Named, OneOf, Outcome, Project, Result, Spanned, shown};
use schemars::JsonSchema;
use serde::Deserialize;

use super::places;
use crate::GENERATORS;
use crate::pack::GameSpec;

/// A `to` that ends in one of these is a file, even of a type that nothing here makes. Any other is a folder.
const FILE_TYPES: [&str; 13] =
    ["glb", "gltf", "vrm", "json", "svg", "wav", "png", "fbx", "obj", "ogg", "mp3", "flac", "jpg"];

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Settings {
    /// What the team ships, and where. `build`, `watch` and `check` keep each current.
    #[serde(default)]
    pub(super) deliveries: Named<OneOf<Content, Address>>,
    /// A Godot project that gets the add-on, and a scene for every vehicle and level. `paddock new --godot` adds this.
    pub(super) godot: Option<GodotSpec>,
    /// The game that `paddock play` plays and `paddock pack` packs.
    pub(crate) game: Option<GameSpec>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct GodotSpec {
    /// The folder that has its `project.godot`, from the folder of `paddock.yaml`.
    pub(super) project: Spanned<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Content {
    /// An asset's files, as `out/` has them.
    Asset(AssetSpec),
    /// An engine baked into loops, with their crossfade table.
    Ladder(LadderSpec),
    /// A character of your own, with a seated pose appended.
    Fit(FitSpec),
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct AssetSpec {
    /// A recipe of any kind.
    name: Spanned<String>,
    /// Which engine its GLB is for.
    #[serde(default)]
    profile: Profile,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Address {
    /// A folder, or one file, from the folder of `paddock.yaml`.
    pub(super) to: Spanned<String>,
    /// Whether `paddock check` looks at it. Default: `true`.
    pub(super) check: Option<bool>,
}

impl Settings {
    /// The project's `paddock.yaml` and what it says, if there is one.
    pub(crate) fn of(project: &Project) -> Result<Option<(PathBuf, Self)>> {
        let mut found = project.recipes().into_iter().flat_map(places).filter(|file| file.exists());
        let Some(file) = found.next() else { return Ok(None) };
        if let Some(other) = found.next() {
            let error = Diagnostic::failure(format!("there is both a {} and a {}", shown(&file), shown(&other)));
            return Err(error.hint("keep one of them").into());
        }
        let settings: Self = project.decode_file(&file)?;
        settings.game.iter().try_for_each(|game| game.game(project).map(drop))?;
        Ok(Some((file, settings)))
    }

    pub(crate) fn has_godot(&self) -> bool {
        self.godot.is_some()
    }
}

impl Content {
    pub(super) fn profile(&self) -> Profile {
        match self {
            Self::Asset(asset) => asset.profile,
            Self::Ladder(_) | Self::Fit(_) => Profile::Default,
        }
    }

    /// The name in `out/` of the asset, if it is one.
    pub(super) fn asset(&self) -> Option<&str> {
        if let Self::Asset(asset) = self { Some(asset.plain_name()) } else { None }
    }

    pub(super) fn purpose(&self, to: &Path, is_one_file: bool) -> Purpose {
        match self {
            Self::Asset(asset) => {
                let (name, wording) = (asset.plain_name(), format!("the asset `{}`", asset.plain_name()));
                if is_one_file {
                    Purpose::of_file(to, wording)
                } else {
                    Purpose::new(to, &format!("asset-{name}"), wording)
                }
            }
            Self::Ladder(ladder) => ladder.purpose(to),
            Self::Fit(fit) => Purpose::of_file(to, fit.purpose()),
        }
    }

    pub(super) fn make(&self, project: &mut Project, to: &Spanned<String>) -> Result<Outcome<()>> {
        match self {
            Self::Asset(asset) => asset.make(project),
            Self::Ladder(ladder) => ladder.make(project),
            Self::Fit(fit) => fit.make(project, &GENERATORS, to),
        }
    }

    /// Where each of `files` goes. `path` is what `to` comes to.
    pub(super) fn address(
        &self,
        files: impl IntoIterator<Item = (String, Vec<u8>)>,
        path: &Path,
        to: &Spanned<String>,
    ) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let mut files = files.into_iter();
        let extension = path.extension().map(|end| end.to_string_lossy().to_lowercase());
        let chosen = match (self, extension.filter(|end| FILE_TYPES.contains(&end.as_str()))) {
            (Self::Fit(_), _) => files.next().ok_or_else(|| "there is nothing to write here".to_owned()),
            (_, None) => {
                // Drawings are for review.
                let wanted = files.filter(|(name, _)| !name.ends_with(".svg"));
                return Ok(wanted.map(|(name, bytes)| (path.join(name), bytes)).collect());
            }
            (Self::Ladder(_), Some(_)) => Err("a ladder is many files".to_owned()),
            (Self::Asset(asset), Some(extension)) => {
                let wanted = format!("{}.{extension}", asset.plain_name());
                files
                    .find(|(name, _)| *name == wanted)
                    .ok_or_else(|| format!("`{}` has no .{extension} file", asset.name))
            }
        };
        let (_, bytes) = chosen.map_err(|cause| Diagnostic::error(&to.span, cause).hint("name a folder"))?;
        Ok(vec![(path.to_owned(), bytes)])
    }
}

impl AssetSpec {
    fn plain_name(&self) -> &str {
        self.name.trim_start_matches("builtin:")
    }

    fn make(&self, project: &mut Project) -> Result<Outcome<()>> {
        let kind = project.kind_of(&self.name)?;
        let generator = GENERATORS.into_iter().find(|generator| generator.kinds.contains(&kind));
        let generator =
            generator.ok_or_else(|| Diagnostic::error(&self.name.span, format!("nothing builds a {kind}")))?;
        let needs = if kind == Kind::Rig { project.names(Kind::Vehicle) } else { Vec::new() };
        Ok(project.with_job_after((&GENERATORS, &needs), &self.name, kind, generator.build))
    }
}
