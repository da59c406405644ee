//! A recipe file, and a recipe with its bases merged in.

use std::collections::HashSet;
use std::fmt;
use std::sync::{Arc, OnceLock};

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::expression::{self, choice, is_name_character};
use super::merge::{merge, misspelt_deletions};
use super::scope::{Binding, Scope};
use super::tree::{Tree, Value};
use super::{Form, MAX_FAULTS, Node, limits, yaml};
use crate::{Diagnostic, Diagnostics, Result, Source, Span, Spanned};

const HEADER_KEYS: [&str; 5] = ["kind", "extends", "abstract", "let", "limits"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// Colours and materials, and what each is like to drive on.
    Palette,
    /// A model that a level, a track or another model places.
    Prop,
    /// A model with seats: a car, a horse, a turret or a bench.
    Vehicle,
    /// A road with its kerbs, rails, props, terrain and race data.
    Track,
    /// Tracks, props and vehicles under a sky, and where the player starts.
    Level,
    /// A patch: named inputs feed a graph of nodes.
    Sound,
    /// Particles or a ribbon: a texture and a stack of modules.
    Effect,
    /// The mannequin, or a character from a file.
    Rig,
    /// Where a seated rider's limbs point, or what they reach for.
    Pose,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// One file.
#[derive(Clone)]
pub(crate) struct Document {
    tree: Arc<Tree>,
    pub(crate) kind: Option<Spanned<Kind>>,
    pub(crate) extends: Vec<Spanned<String>>,
    pub(crate) is_abstract: bool,
}

impl Document {
    pub(crate) fn parse(source: &Source) -> Result<Self> {
        let tree = yaml::parse(source)?;
        let Some(entries) = tree.entries() else {
            let error = Diagnostic::error(&tree.span, format!("expected a recipe, found {}", tree.description()));
            return Err(error.hint("a recipe is a map that starts with a line such as `kind: prop`").into());
        };
        // The decoder never sees these keys, so it cannot suggest them.
        let misspelt = entries.values().filter_map(|entry| {
            let near =
                |name: &&str| strsim::osa_distance(&entry.key.to_lowercase(), name) <= usize::from(name.len() > 4);
            let meant = HEADER_KEYS.into_iter().find(near).filter(|name| **name != *entry.key)?;
            Some(Diagnostic::unknown(&entry.key.span, "key", &entry.key, [meant]))
        });
        misspelt.collect::<Diagnostics>().or_ok(())?;
        tree.get("let").map_or(Ok(()), |lets| expression::check_names(lets))?;
        let extends =
            match Self::header::<Form<Spanned<String>, Vec<Spanned<String>>, Spanned<String>>>(&tree, "extends")? {
                Some(Form::Scalar(base) | Form::Map(base)) => vec![base],
                Some(Form::List(bases)) => bases,
                None => Vec::new(),
            };
        let is_abstract = Self::header(&tree, "abstract")?.unwrap_or(false);
        Ok(Self { kind: Self::header(&tree, "kind")?, extends, is_abstract, tree })
    }

    fn header<T: DeserializeOwned>(tree: &Tree, key: &str) -> Result<Option<T>> {
        tree.get(key).map_or(Ok(None), |value| Node::root(value.clone(), Arc::default()).decode())
    }

    /// Its first line.
    pub(crate) fn span(&self) -> Span {
        self.tree.span.clone()
    }

    pub(crate) fn let_names(&self) -> impl Iterator<Item = &Spanned<String>> {
        let lets = self.tree.get("let").and_then(|lets| lets.entries());
        lets.into_iter().flat_map(|entries| entries.values().map(|entry| &entry.key))
    }
}

/// `--set name=value`, or `--set recipe.name=value`.
#[derive(Clone)]
pub(crate) struct Override {
    pub(crate) recipe: Option<String>,
    pub(crate) name: Spanned<String>,
    pub(crate) value: Spanned<String>,
}

impl Override {
    pub(crate) fn parse(setting: &str) -> Result<Self, Diagnostic> {
        let source = Source::new("--set", setting);
        let Some((target, value)) = setting.split_once('=') else {
            let error = Diagnostic::error(&source.span(0..setting.len()), "expected `name=value`");
            return Err(error.hint("for example, `--set beltline=92cm`"));
        };
        let (recipe, name) = target.split_once('.').map_or((None, target), |(recipe, name)| (Some(recipe), name));
        Ok(Self {
            recipe: recipe.map(|recipe| recipe.trim().to_owned()),
            name: Spanned { value: name.trim().to_owned(), span: source.span(0..target.len()) },
            value: Spanned { value: value.trim().to_owned(), span: source.span(target.len() + 1..setting.len()) },
        })
    }
}

/// A recipe with its bases merged in and its `let` bound.
#[derive(Clone)]
pub struct Recipe {
    name: String,
    kind: Kind,
    body: Node,
    /// All of it, `let` included.
    merged: Arc<Tree>,
    /// Its bases, merged.
    inherited: Option<Arc<Tree>>,
    own: Document,
    /// Unless they have been checked.
    limits: Option<Arc<Tree>>,
    digest: OnceLock<[u8; 32]>,
}

impl Recipe {
    /// A recipe that stands alone, with no `extends`. Messages name it `NAME.yaml`.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let document = Document::parse(&Source::new(format!("{name}.yaml"), text))?;
        match document.extends.first() {
            Some(base) => Err(Diagnostic::error(&base.span, "`extends` needs a project to look in").into()),
            None => Self::assemble(name, &[], document, &[], None),
        }
    }

    /// `bases` come most basic first.
    pub(crate) fn assemble(
        name: &str,
        bases: &[Document],
        own: Document,
        overrides: &[Override],
        with: Option<&Node>,
    ) -> Result<Self> {
        let kind = Self::kind_of(bases, &own)?;
        let layers = bases.iter().enumerate();
        let inherited = layers.fold(None, |base, (layer, each)| Some(merge(base.as_ref(), &each.tree, layer)));
        let merged = merge(inherited.as_ref(), &own.tree, bases.len());
        let mut bindings = merged.get("let").map(|lets| Scope::bindings_of(lets)).unwrap_or_default();
        for setting in overrides.iter().filter(|setting| setting.recipe.as_ref().is_none_or(|only| only == name)) {
            if let Some(binding) = bindings.get_mut(&*setting.name) {
                *binding = Binding::new(Tree::scalar(&setting.value));
            }
        }
        let mut errors = Diagnostics::default();
        for field in with.map(|with| with.resolved()?.fields()).transpose()?.unwrap_or_default() {
            match bindings.get_mut(&*field.key) {
                Some(binding) => {
                    *binding = Binding { written_in: Some(field.node.scope), ..Binding::new(field.node.tree) }
                }
                None if errors.iter().nth(MAX_FAULTS - 1).is_some() => break,
                None => errors.push(
                    Diagnostic::unknown(&field.key.span, "parameter", &field.key, bindings.keys().map(String::as_str))
                        .hint(format!("the parameters of `{name}` are the names under its `let:`")),
                ),
            }
        }
        let mut entries = merged.entries().cloned().unwrap_or_default();
        entries.retain(|key, _| !HEADER_KEYS.contains(&key.as_str()));
        let body = Arc::new(Tree { span: own.span(), value: Value::Map(entries) });
        let body = Node::root(body, Arc::new(Scope { parent: None, bindings }));
        let (limits, digest) = (merged.get("limits").cloned(), OnceLock::new());
        errors.or_ok(Self { name: name.to_owned(), kind, body, merged, inherited, own, limits, digest })
    }

    pub(crate) fn kind_of(bases: &[Document], own: &Document) -> Result<Kind, Diagnostic> {
        let mut kinds = bases.iter().chain([own]).filter_map(|document| document.kind.as_ref());
        let Some(first) = kinds.next() else {
            let kinds = "palette, prop, vehicle, track, level, sound, effect, rig or pose";
            return Err(
                Diagnostic::error(&own.span(), "this recipe has no `kind`").hint(format!("add `kind:` with {kinds}"))
            );
        };
        kinds.find(|kind| *kind != first).map_or(Ok(first.value), |other| {
            let error = Diagnostic::error(
                &other.span,
                format!("a recipe of kind `{other}` cannot extend one of kind `{first}`"),
            );
            Err(error.hint("a recipe and its bases are all of one kind"))
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Its file, as messages show it.
    pub fn path(&self) -> &str {
        self.span().source.path()
    }

    /// The top of its file.
    pub fn span(&self) -> &Span {
        self.body.span()
    }

    /// Checks its `limits`, and decodes all but those, `kind`, `extends`, `abstract` and `let`.
    pub fn decode<T: DeserializeOwned>(&self) -> Result<T> {
        self.check_limits().and_then(|()| self.body.decode())
    }

    fn check_limits(&self) -> Result<()> {
        if let Some(tree) = &self.limits {
            let (scope, lets) = (&self.body.scope, self.merged.get("let").and_then(|lets| lets.entries()));
            // One that is not as the recipes have it is from `with` or `--set`.
            let lateness = |name: &str| {
                let written = lets.and_then(|lets| lets.get(name)).zip(scope.bindings.get(name));
                written.filter(|(entry, now)| Arc::ptr_eq(&entry.value, &now.tree)).map_or(usize::MAX, |it| it.0.layer)
            };
            limits::check(&self.body.child(tree, scope), lateness)?;
        }
        Ok(())
    }

    /// The recipe less some top-level keys, once its `limits` have been checked.
    #[doc(hidden)]
    pub fn without(&self, keys: &[impl AsRef<str>]) -> Result<Self> {
        self.check_limits().map(|()| self.filtered(|key| keys.iter().all(|omitted| omitted.as_ref() != key)))
    }

    /// The recipe with only these top-level keys, and no `limits`.
    #[doc(hidden)]
    pub fn only(&self, keys: &[&str]) -> Self {
        self.filtered(|key| keys.contains(&key))
    }

    fn filtered(&self, is_kept: impl Fn(&str) -> bool) -> Self {
        let mut entries = self.body.tree.entries().cloned().unwrap_or_default();
        entries.retain(|key, _| is_kept(key));
        let tree = Arc::new(Tree { span: self.span().clone(), value: Value::Map(entries) });
        Self { body: Node::root(tree, self.body.scope.clone()), limits: None, digest: OnceLock::new(), ..self.clone() }
    }

    #[doc(hidden)]
    pub fn has(&self, key: &str) -> bool {
        self.body.tree.get(key).is_some()
    }

    /// Two recipes with one digest decode alike, but for the places of their values.
    pub(crate) fn digest(&self) -> &[u8; 32] {
        self.digest
            .get_or_init(|| self.body.digest(&format!("{} {} {}", self.name, self.kind, self.check_limits().is_ok())))
    }

    /// The top-level `let` names in the order written, each with its value to decode.
    pub fn lets(&self) -> Vec<(String, Node)> {
        let scope = &self.body.scope;
        let node = |binding: &Binding| self.body.child(&binding.tree, binding.written_in.as_ref().unwrap_or(scope));
        scope.bindings.iter().map(|(name, binding)| (name.clone(), node(binding))).collect()
    }

    /// All of it as written, with its bases merged in and nothing worked out: every scalar is text.
    pub fn as_written(&self) -> serde_json::Value {
        let mut all = super::plain::to_json(&self.merged);
        for (name, binding) in &self.body.scope.bindings {
            all["let"][name] = super::plain::to_json(&binding.tree);
        }
        all
    }

    /// Every scalar value in it, used or not, but for its `kind`, its `extends` and what a `match` passes over.
    pub fn scalars(&self) -> Vec<Spanned<String>> {
        let mut all = Vec::new();
        let lets = self.merged.get("let").and_then(|lets| lets.entries()).into_iter().flat_map(|all| all.values());
        let lets = lets.map(|entry| choice::chosen(&entry.value, &self.body.scope).unwrap_or(&entry.value));
        for tree in lets.chain([&self.body.tree]) {
            tree.for_each_scalar(&mut |text, span, is_key| {
                all.extend((!is_key).then(|| Spanned { value: text.to_owned(), span: span.clone() }));
            });
        }
        all
    }

    /// A warning for each `null` of its own that just misses a key of its bases.
    pub(crate) fn lint_deletions(&self) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        if let Some(base) = &self.inherited {
            misspelt_deletions(base, &self.own.tree, &mut warnings);
        }
        warnings
    }

    /// Cycles among its `let`s, whether used or not, and a warning for each of its own that nothing names.
    pub(crate) fn lint_lets(&self) -> Diagnostics {
        let (mut named, mut substituted) = (HashSet::new(), HashSet::new());
        let scope = &self.body.scope;
        let lets = self.merged.get("let").and_then(|lets| lets.entries());
        let values = lets.into_iter().flat_map(|entries| entries.values().map(|entry| &entry.value));
        for tree in values.chain([&self.body.tree]).chain(self.merged.get("limits")) {
            tree.for_each_scalar(&mut |text, _, is_key| {
                // A key that is just a name is a field's or a part's. Any other may be arithmetic.
                if !(is_key && text.chars().all(is_name_character)) {
                    named.extend(text.split(|letter| !is_name_character(letter)));
                    substituted.extend(expression::substituted_name(text));
                }
            });
        }
        named.extend(
            self.merged
                .get("limits")
                .and_then(|it| it.entries())
                .into_iter()
                .flat_map(|it| it.keys().map(String::as_str)),
        );
        // A `let` that `$name` fetches may be text, and `paint: paint` is then no cycle.
        let numbers = scope.bindings.iter().filter(|(name, _)| !substituted.contains(name.as_str()));
        let cycles = numbers.filter_map(|(_, binding)| expression::find_cycle(&binding.tree, scope));
        let unused = self.own.let_names().filter(|name| {
            scope.bindings.contains_key(name.as_str()) && !name.starts_with('_') && !named.contains(name.as_str())
        });
        let unused = unused.map(|name| {
            let warning = Diagnostic::warning(&name.span, format!("`{name}` is never used"));
            match crate::diagnostic::nearest(name, scope.names().filter(|other| named.contains(other))) {
                Some(near) => warning.hint(format!("did you mean `{near}`?")),
                None => warning.hint(format!("remove it, or call it `_{name}` to keep it")),
            }
        });
        cycles.take(MAX_FAULTS).chain(unused.take(MAX_FAULTS)).collect()
    }
}
