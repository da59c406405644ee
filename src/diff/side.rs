//! One side of a comparison: its text, and where they can be had, its binaries and recipes.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use paddock_files::real_path;
use paddock_files::text::decode;
use paddock_formats::level::Level;
use paddock_formats::track::{Course, Track};
use paddock_formats::{Baked, Out, manifest};
use paddock_pipeline::git::Revision;
use paddock_pipeline::scene::Profile;
use paddock_pipeline::{Diagnostic, Diagnostics, Kind, Project, Result, SVG_MARK, scratch, shown};
use serde_json::Value;
use tempfile::TempDir;

use crate::GENERATORS;
use crate::embedded::builtins;

type LazyCourse = OnceCell<Option<(Track, Course)>>;

#[derive(Default)]
pub(super) struct Side {
    pub(super) label: String,
    pub(super) notes: Vec<String>,
    pub(super) built: Option<Out>,
    text: Text,
    project: Option<Project>,
    /// By asset.
    warnings: BTreeMap<String, Diagnostics>,
    /// These are read when they are first wanted.
    levels: OnceCell<Vec<Level>>,
    courses: OnceCell<BTreeMap<String, LazyCourse>>,
    /// These own the temporary folders that `built` and `project` read.
    _scratch: Option<TempDir>,
    _revision: Option<Revision>,
}

/// The files of an `out/` that are committed, by their paths in it.
#[derive(Default, PartialEq)]
struct Text {
    data: BTreeMap<String, Value>,
    drawings: BTreeMap<String, String>,
}

impl Text {
    /// Other people's files in the folder are passed over.
    fn read(out: &Path) -> Result<Self> {
        let mut all = Self::default();
        for folder in GENERATORS.map(|generator| generator.folder) {
            for path in fs::read_dir(out.join(folder)).into_iter().flatten().flatten().map(|entry| entry.path()) {
                let file = format!("{folder}/{}", path.file_name().unwrap_or_default().to_string_lossy());
                let fault = |cause: String| Diagnostic::failure(format!("cannot read {}: {cause}", shown(&path)));
                let text = || {
                    fs::read(&path)
                        .map(|bytes| decode(&bytes).text.into_owned())
                        .map_err(|cause| fault(cause.to_string()))
                };
                if file.ends_with(".svg") {
                    let drawing = Some(text()?.replace("\r\n", "\n")).filter(|text| text.contains(SVG_MARK));
                    all.drawings.extend(drawing.map(|drawing| (file, drawing)));
                } else if file.ends_with(".json") {
                    let data: Value = serde_json::from_str(&text()?).map_err(|cause| fault(cause.to_string()))?;
                    if !data["format"].as_str().is_some_and(|format| format.starts_with("paddock/")) {
                        continue;
                    }
                    if data["version"].as_u64().is_some_and(|version| version > paddock_formats::VERSION.into()) {
                        return Err(fault("a newer Paddock wrote it".to_owned()).hint("upgrade Paddock").into());
                    }
                    all.data.insert(file, data);
                }
            }
        }
        Ok(all)
    }
}

impl Side {
    /// What the recipes give now, whether or not `out/` has caught up with them.
    pub(super) fn working_tree(mut project: Project) -> Result<Self> {
        let (scratch, out) = (scratch::folder()?, Out::open(project.out()).ok());
        reuse(out.as_ref(), scratch.path())?;
        project.set_out(scratch.path());
        project.set_profile(Profile::Default);
        let warnings = project.build(&GENERATORS, &[])?.warnings_of;
        Ok(Self { warnings, ..Self::of_build("the working tree", project, scratch)? })
    }

    /// Prints the warnings and notes of `assets`, each once.
    pub(super) fn warn_of<'a>(&self, assets: impl Iterator<Item = &'a String>) {
        let all = assets.filter_map(|asset| self.warnings.get(asset)).flat_map(Diagnostics::iter);
        let mut seen = BTreeSet::new();
        all.filter(|each| seen.insert(each.to_string())).cloned().collect::<Diagnostics>().print();
    }

    fn of_build(label: &str, project: Project, scratch: TempDir) -> Result<Self> {
        Ok(Self {
            label: label.to_owned(),
            text: Text::read(scratch.path())?,
            built: Some(Out::open(scratch.path())?),
            project: Some(project),
            _scratch: Some(scratch),
            ..Self::default()
        })
    }

    /// A built folder. Recipes beside it count only if they give its text, as it may be a copy of an older build.
    pub(super) fn folder(out: &Path) -> Result<Self> {
        let (label, text) = (shown(out), Text::read(out)?);
        if text.data.is_empty() {
            let error = Diagnostic::failure(format!("{label} has nothing that Paddock built"));
            return Err(error.hint("name an `out` folder, such as a copy made before the change").into());
        }
        let is_whole = |built: &Out| built.manifest().files.keys().all(|file| built.bytes(file).is_ok());
        let built = Out::open(out).ok().filter(is_whole);
        let rebuilt =
            Project::open(real_path(out).with_file_name("recipes"), out, builtins()).and_then(|mut project| {
                let scratch = scratch::folder()?;
                reuse(built.as_ref(), scratch.path())?;
                project.set_out(scratch.path());
                project.build(&GENERATORS, &[])?;
                Self::of_build(&label, project, scratch)
            });
        Ok(match rebuilt.ok().filter(|rebuilt| rebuilt.text == text) {
            Some(rebuilt) => Self { built: built.or(rebuilt.built), ..rebuilt },
            None => {
                let note = format!(
                    "{label} has no binaries, nor recipes beside it that give them, so only its text is compared"
                );
                Self {
                    notes: built.is_none().then_some(note).into_iter().collect(),
                    label,
                    built,
                    text,
                    ..Self::default()
                }
            }
        })
    }

    /// The committed text, which is what a reviewer's `git diff` starts from, and binaries rebuilt from the recipes.
    pub(super) fn revision(revision: Revision, recipes: &Path, out: &Path, new: &Self) -> Result<Self> {
        let (label, recipes, out) = (revision.name.clone(), real_path(recipes), real_path(out));
        let (scratch, mut notes) = (scratch::folder()?, Vec::new());
        if !revision.fetch(&recipes)? {
            return Ok(Self { notes: vec![format!("{label} has no {}", shown(&recipes))], label, ..Self::default() });
        }
        GENERATORS.iter().try_for_each(|generator| revision.fetch(&out.join(generator.folder)).map(drop))?;
        let committed = Text::read(&revision.copy_of(&out)).unwrap_or_else(|_| {
            notes.push(format!("the text committed at {label} cannot be read, so it was rebuilt"));
            Text::default()
        });
        reuse(new.built.as_ref(), scratch.path())?;
        let build = |project: &Project| project.build(&GENERATORS, &[]);
        let mut side = match revision.with_project(&recipes, scratch.path(), &builtins(), build)? {
            Ok((project, _)) => Self::of_build(&label, project, scratch)?,
            Err(errors) => {
                let first = errors.iter().find(|each| each.is_error()).map_or("", Diagnostic::message);
                notes.push(format!(
                    "the recipes at {label} do not build ({first}), so only its committed text is compared"
                ));
                Self { label: label.clone(), ..Self::default() }
            }
        };
        if !committed.data.is_empty() {
            if side.built.is_some() && committed.data != side.text.data {
                notes.push(format!(
                    "the text committed at {label} is not what its recipes give, as it was stale or built by another \
                     version. Figures and drawings are from that text; pictures and sound are from its recipes"
                ));
            }
            // A team may ignore the drawings.
            side.text.data = committed.data;
            side.text.drawings.extend(committed.drawings);
        }
        Ok(Self { notes, _revision: Some(revision), ..side })
    }

    /// Each asset's kind and data, by name.
    pub(super) fn assets(&self) -> BTreeMap<&str, (Kind, &Value)> {
        let assets = self.text.data.iter().filter_map(|(file, data)| {
            let kind = serde_json::from_value(data["format"].as_str()?.strip_prefix("paddock/")?.into()).ok()?;
            Some((asset_of(file), (kind, data)))
        });
        assets.collect()
    }

    /// How each rig fits a vehicle, by the rig's name.
    pub(super) fn fits(&self, vehicle: &str) -> BTreeMap<&str, &Value> {
        let of_vehicle = files_of(&self.text.data, "pose", vehicle).filter(|(_, data)| data["vehicle"] == vehicle);
        of_vehicle.filter_map(|(_, data)| Some((data["rig"].as_str()?, data))).collect()
    }

    pub(super) fn drawings(&self, asset: &str) -> BTreeMap<&str, &String> {
        GENERATORS.iter().flat_map(|generator| files_of(&self.text.drawings, generator.folder, asset)).collect()
    }

    /// From its text, which is what the other figures are from.
    pub(super) fn baked<T: Baked>(&self, name: &str) -> Option<T> {
        let file = format!("{}/{name}.json", T::FOLDER);
        paddock_formats::from_text(self.text.data.get(&file)?.to_string().as_bytes(), Path::new(&file)).ok()
    }

    fn names(&self, kind: Kind) -> impl Iterator<Item = &str> {
        self.assets().into_iter().filter(move |(_, (own, _))| *own == kind).map(|(name, _)| name)
    }

    pub(super) fn levels(&self) -> &[Level] {
        self.levels.get_or_init(|| self.names(Kind::Level).filter_map(|name| self.baked(name)).collect())
    }

    fn courses(&self) -> &BTreeMap<String, LazyCourse> {
        self.courses.get_or_init(|| self.names(Kind::Track).map(|name| (name.to_owned(), OnceCell::new())).collect())
    }

    pub(super) fn tracks(&self) -> impl Iterator<Item = &String> {
        self.courses().keys()
    }

    /// It needs the binaries.
    pub(super) fn course(&self, track: &str) -> Option<&(Track, Course)> {
        self.courses().get(track)?.get_or_init(|| Course::load(self.built.as_ref()?, track).ok()).as_ref()
    }

    pub(super) fn binary(&self, kind: Kind, name: &str, extension: &str) -> Option<Vec<u8>> {
        self.built.as_ref()?.bytes(&path_of(kind, name, extension)?).ok()
    }

    pub(super) fn hash(&self, kind: Kind, name: &str, extension: &str) -> Option<&str> {
        Some(&self.built.as_ref()?.manifest().files.get(&path_of(kind, name, extension)?)?.hash)
    }

    pub(super) fn recipe(&self, name: &str, kind: Kind) -> Option<Value> {
        self.project.as_ref()?.with_job(name, kind, |job| Ok(job.recipe().as_written())).result.ok()
    }
}

fn path_of(kind: Kind, name: &str, extension: &str) -> Option<String> {
    let generator = GENERATORS.into_iter().find(|generator| generator.kinds.contains(&kind))?;
    Some(format!("{}/{name}.{extension}", generator.folder))
}

/// `car`, from `map/car.json` or `pose/car.mannequin.svg`.
fn asset_of(file: &str) -> &str {
    file.split(['/', '.']).nth(1).unwrap_or(file)
}

fn files_of<'a, T>(
    all: &'a BTreeMap<String, T>,
    folder: &str,
    asset: &str,
) -> impl Iterator<Item = (&'a str, &'a T)> + use<'a, T> {
    // `/` follows `.` in ASCII.
    all.range(format!("{folder}/{asset}.")..format!("{folder}/{asset}/")).map(|(file, value)| (file.as_str(), value))
}

/// Copies a build with its cache, so that the next one in `to` runs only the jobs that differ.
fn reuse(built: Option<&Out>, to: &Path) -> Result<()> {
    let Some(built) = built else { return Ok(()) };
    for file in built.manifest().files.keys().map(String::as_str).chain([manifest::FILE_NAME, ".cache/jobs.json"]) {
        if let Ok(bytes) = fs::read(built.dir().join(file)) {
            scratch::put(&to.join(file), &bytes)?;
        }
    }
    Ok(())
}
