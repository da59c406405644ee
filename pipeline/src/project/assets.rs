//! Which recipes become files in `out/`, as far as their text tells. A build adds whatever else their jobs
//! [need](super::Job::need).

use std::collections::{BTreeMap, BTreeSet};

use super::Project;
use super::catalogue::RecipeFile;
use crate::{Diagnostics, Kind, Result, Spanned};

pub(super) struct Asset<'a> {
    pub(super) file: &'a RecipeFile,
    pub(super) kind: Kind,
}

/// By name.
pub(super) type Assets<'a> = BTreeMap<&'a str, Asset<'a>>;

impl Project {
    /// The project's own recipes that are not abstract, and the built-in ones that they name.
    pub(super) fn assets(&self) -> Assets<'_> {
        self.reachable(self.catalogue.own.values().collect())
    }

    /// The faults that keep a recipe from having a kind, and so from having a job to report them.
    pub(super) fn unreadable(&self) -> Diagnostics {
        self.catalogue.own.values().filter_map(|file| self.catalogue.kind(file).err()).flatten().collect()
    }

    pub(super) fn named(&self, names: &[String]) -> Result<Vec<&RecipeFile>> {
        let find = |name: &String| {
            let file = self.catalogue.find(&Spanned::argument("the command", name), "recipe")?;
            self.catalogue.kind(file).map(|_| file)
        };
        names.iter().map(find).collect()
    }

    /// `roots` and every asset that they name. This goes by their text alone, so that each generator comes to the
    /// same list without running the others. A word that only happens to be an asset's name costs an extra asset.
    pub(super) fn reachable<'a>(&'a self, roots: Vec<&'a RecipeFile>) -> Assets<'a> {
        let catalogue = &self.catalogue;
        let root_names: BTreeSet<&str> = roots.iter().map(|file| file.name.as_str()).collect();
        let (mut assets, mut visited, mut implied) = (Assets::new(), BTreeSet::new(), Vec::new());
        let mut waiting = roots;
        while let Some(file) = waiting.pop() {
            let Some(kind) = catalogue.kind(file).ok().filter(|_| visited.insert((&file.name, file.is_builtin())))
            else {
                continue;
            };
            let is_abstract = file.document().is_ok_and(|document| document.is_abstract);
            // A prop is baked into what places it, unless a job says that it needs one apart.
            let wanted = kind != Kind::Prop || root_names.contains(file.name.as_str());
            let replaced = file.is_builtin() && catalogue.own.contains_key(&file.name);
            if wanted && !is_abstract && !replaced {
                assets.insert(&file.name, Asset { file, kind });
            }
            // What a palette leaves out comes from the built-in one, whose surfaces name effects and sounds.
            let fallback = catalogue.builtin.get("palette").filter(|_| kind == Kind::Palette);
            let recipes =
                [file].into_iter().chain(fallback).flat_map(|file| catalogue.recipe(file, &[], None, &mut |_| {}));
            let settings = self.overrides.iter().map(|setting| setting.value.clone());
            for text in recipes.flat_map(|recipe| recipe.scalars()).chain(settings) {
                let fits = |named: &&RecipeFile| catalogue.kind(named).is_ok_and(|each| can_name(kind, each));
                waiting.extend(catalogue.candidates(&text).into_iter().flatten().find(fits));
            }
            let needs = match kind {
                Kind::Prop | Kind::Vehicle | Kind::Track | Kind::Level => Kind::Palette,
                Kind::Rig => Kind::Pose,
                _ => continue,
            };
            if !implied.contains(&needs) {
                implied.push(needs);
                waiting.extend(self.all_of_kind(needs));
            }
        }
        assets
    }

    /// The project's recipes of a kind, or the built-in ones if it has none.
    fn all_of_kind(&self, kind: Kind) -> Vec<&RecipeFile> {
        let of_kind = |file: &&RecipeFile| self.catalogue.kind(file).is_ok_and(|each| each == kind);
        let own: Vec<_> = self.catalogue.own.values().filter(of_kind).collect();
        match kind {
            _ if !own.is_empty() => own,
            // There is only one, and to search for it would parse every built-in recipe.
            Kind::Palette => self.catalogue.builtin.get("palette").into_iter().collect(),
            _ => self.catalogue.builtin.values().filter(of_kind).collect(),
        }
    }
}

/// Whether a recipe of one kind may need an asset of another. A sound has its sub-patches baked in, and a pose's
/// `horse` is a tag.
fn can_name(kind: Kind, named: Kind) -> bool {
    use Kind::*;
    match kind {
        Palette => matches!(named, Effect | Sound),
        Prop | Track => matches!(named, Prop | Palette),
        Vehicle => matches!(named, Prop | Palette | Sound | Effect),
        Level => matches!(named, Prop | Palette | Track | Vehicle | Rig | Effect | Sound),
        Rig => matches!(named, Pose | Vehicle),
        Sound | Effect | Pose => false,
    }
}
