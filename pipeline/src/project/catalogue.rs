//! Which recipes there are, and what a name means.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use paddock_files::text::decode;
use unicode_normalization::UnicodeNormalization;

use super::{file_error, shown};
use crate::language::{Document, Override};
use crate::source::Home;
use crate::{Diagnostic, Diagnostics, Kind, Node, Recipe, Result, Source, Spanned};

pub(super) const BUILTIN_PREFIX: &str = "builtin:";
/// The YAML parser may hold some hundreds of bytes for each byte of a list in brackets, before any can be counted.
const MAX_RECIPE_BYTES: u64 = 2 << 20;
const MAX_BASES: usize = 64;
/// Leaves room for `VEHICLE.RIG.json` within the 255 bytes of a file name.
const MAX_NAME_BYTES: usize = 100;

/// Recipes that are compiled into a program, and the files that they read.
#[derive(Clone, Default)]
pub struct Builtins(BTreeMap<PathBuf, &'static [u8]>);

impl Builtins {
    /// Each path is relative to a folder of recipes.
    pub fn new(files: impl IntoIterator<Item = (PathBuf, &'static [u8])>) -> Self {
        Self(files.into_iter().collect())
    }
}

enum Content {
    Disk(PathBuf),
    Memory(Source),
}

pub(super) struct RecipeFile {
    pub(super) name: String,
    home: Home,
    content: Content,
    /// With the hash of its text.
    parsed: OnceLock<(String, Result<Document>)>,
}

impl RecipeFile {
    fn new(name: &str, home: Home, content: Content) -> Self {
        Self { name: name.to_owned(), home, content, parsed: OnceLock::new() }
    }

    pub(super) fn is_builtin(&self) -> bool {
        matches!(self.home, Home::Builtin(_))
    }

    pub(super) fn path(&self) -> Option<&Path> {
        match &self.content {
            Content::Disk(path) => Some(path),
            Content::Memory(_) => None,
        }
    }

    fn source(&self) -> Result<Source> {
        match &self.content {
            Content::Memory(source) => Ok(source.clone()),
            Content::Disk(path) => read_source(path, self.home.clone()),
        }
    }

    fn parsed(&self) -> &(String, Result<Document>) {
        self.parsed.get_or_init(|| match self.source() {
            Ok(source) => {
                let identity = format!("{:?}\n{}", self.home, source.text());
                (paddock_formats::manifest::hash(identity.as_bytes()), Document::parse(&source))
            }
            Err(errors) => (String::new(), Err(errors)),
        })
    }

    pub(super) fn hash(&self) -> &str {
        &self.parsed().0
    }

    pub(super) fn document(&self) -> Result<&Document> {
        self.parsed().1.as_ref().map_err(Clone::clone)
    }
}

pub(super) fn read_source(path: &Path, home: Home) -> Result<Source> {
    Ok(Source::at(home, shown(path), decode(&read_recipe(path)?)))
}

pub(super) fn read_recipe(path: &Path) -> Result<Vec<u8>> {
    read_limited(path, MAX_RECIPE_BYTES).map_err(|cause| file_error("read", path, cause))
}

pub(super) fn read_limited(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let file = std::fs::File::open(path)?;
    let size = file.metadata()?.len();
    let mut bytes = Vec::new();
    // A pipe or a device has no size to go by.
    if size <= limit {
        bytes.reserve(size as usize);
        file.take(limit + 1).read_to_end(&mut bytes)?;
    }
    if size.max(bytes.len() as u64) > limit {
        return Err(io::Error::other(format!("it is larger than the limit of {} MiB", limit >> 20)));
    }
    Ok(bytes)
}

pub(super) struct Catalogue {
    pub(super) root: Option<PathBuf>,
    pub(super) own: BTreeMap<String, RecipeFile>,
    pub(super) builtin: BTreeMap<String, RecipeFile>,
    builtin_files: Builtins,
}

fn recipe_name(path: &Path) -> Option<String> {
    let is_yaml = ["yaml", "yml"].iter().any(|yaml| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(yaml)));
    Some(path.file_stem().filter(|_| is_yaml)?.to_string_lossy().nfc().collect())
}

/// A name becomes file names, which must work on every system. The rules are those of Microsoft's
/// "Naming Files, Paths, and Namespaces".
fn check_name(name: &str, origin: &str) -> Result<(), Diagnostic> {
    let upper = name.to_uppercase();
    let numbered = ["COM", "LPT"]
        .iter()
        .filter_map(|port| upper.strip_prefix(port))
        .any(|n| n.parse::<u8>().is_ok_and(|n| n < 10));
    let cause = if let Some(bad) = name.chars().find(|&letter| letter.is_control() || r#".<>:"/\|?*"#.contains(letter))
    {
        format!("it has {bad:?} in it")
    } else if numbered || ["CON", "PRN", "AUX", "NUL"].contains(&upper.as_str()) {
        "Windows reserves it".to_owned()
    } else if name.is_empty() || name.trim() != name {
        "it is empty, or starts or ends with a space".to_owned()
    } else if name.len() > MAX_NAME_BYTES {
        format!("it is longer than {MAX_NAME_BYTES} bytes")
    } else {
        return Ok(());
    };
    Err(Diagnostic::failure(format!("{origin}: `{name}` cannot name an asset: {cause}")).hint("rename the file"))
}

impl Catalogue {
    pub(super) fn new(builtin_files: Builtins) -> Self {
        let builtin = builtin_files.0.iter().filter_map(|(path, bytes)| {
            let name = recipe_name(path)?;
            let home = Home::Builtin(path.parent()?.to_owned());
            let source = Source::at(home.clone(), format!("{BUILTIN_PREFIX}{name}"), decode(bytes));
            Some((name.clone(), RecipeFile::new(&name, home, Content::Memory(source))))
        });
        Self { root: None, own: BTreeMap::new(), builtin: builtin.collect(), builtin_files }
    }

    pub(super) fn discover(&mut self, root: &Path) -> Result<()> {
        std::fs::read_dir(root).map_err(|cause| file_error("read the recipes in", root, cause))?;
        let mut errors = Diagnostics::default();
        let mut taken: BTreeMap<String, PathBuf> = BTreeMap::new();
        // Editors keep their swap and lock files under names that start with a dot.
        let is_hidden =
            |path: &Path| path != root && path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
        let visible = |entry: &walkdir::DirEntry| !is_hidden(entry.path());
        for entry in
            walkdir::WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(visible)
        {
            let entry = match entry {
                Ok(entry) => entry,
                // Emacs's lock is a link to nowhere, which fails before the filter sees it.
                Err(cause) if cause.path().is_some_and(is_hidden) => continue,
                Err(cause) => return Err(file_error("read the recipes in", root, cause)),
            };
            let path = entry.path();
            let Some(name) = recipe_name(path).filter(|_| entry.file_type().is_file()) else { continue };
            errors.extend(check_name(&name, &shown(path)).err());
            if let Some(other) = taken.insert(name.to_lowercase(), path.to_owned()) {
                let error = Diagnostic::failure(format!("{} and {} have the same name", shown(&other), shown(path)));
                errors.push(error.hint("rename one: names are unique across folders, even ignoring case"));
            }
            let folder = path.parent().and_then(|folder| folder.strip_prefix(root).ok()).unwrap_or(Path::new(""));
            let file = RecipeFile::new(&name, Home::Project(folder.to_owned()), Content::Disk(path.to_owned()));
            self.own.insert(name, file);
        }
        self.root = Some(root.to_owned());
        errors.or_ok(())
    }

    pub(super) fn overlay(&mut self, name: &str, text: String) -> Result<(), Diagnostic> {
        check_name(name, "the command")?;
        let source = Source::new(format!("the recipe made for `{name}`"), text);
        self.own.retain(|other, _| other.to_lowercase() != name.to_lowercase());
        self.own.insert(name.to_owned(), RecipeFile::new(name, Home::Command, Content::Memory(source)));
        Ok(())
    }

    /// Takes `bytes` for those of the project's recipe at `path`.
    pub(super) fn stand_in(&mut self, name: &str, path: &Path, bytes: &[u8]) {
        let folder = path.parent().zip(self.root.as_ref()).and_then(|(folder, root)| folder.strip_prefix(root).ok());
        let home = Home::Project(folder.unwrap_or(Path::new("")).to_owned());
        let source = Source::at(home.clone(), shown(path), decode(bytes));
        self.own.insert(name.to_owned(), RecipeFile::new(name, home, Content::Memory(source)));
    }

    pub(super) fn builtin_file(&self, path: &Path) -> Option<&'static [u8]> {
        self.builtin_files.0.get(path).copied()
    }

    /// The project's recipes, then the built-in ones that they do not replace.
    pub(super) fn all(&self) -> impl Iterator<Item = &RecipeFile> {
        self.own.values().chain(self.builtin.values().filter(|file| !self.own.contains_key(&file.name)))
    }

    /// The files that `name` could mean, best first. A project's recipe sees a built-in one only as `builtin:NAME`.
    /// Any other text sees the project's and then the built-in one, which is how a user replaces a stock prop.
    pub(super) fn candidates(&self, name: &Spanned<String>) -> [Option<&RecipeFile>; 2] {
        match name.strip_prefix(BUILTIN_PREFIX) {
            // A lone generator has no built-in recipes, but in Paddock's checkout they are the project's own.
            Some(name) if self.builtin.is_empty() => [self.own.get(name), None],
            Some(name) => [self.builtin.get(name), None],
            None => {
                [self.own.get(name.as_str()), self.builtin.get(name.as_str()).filter(|_| !name.span.is_in_project())]
            }
        }
    }

    pub(super) fn find(&self, name: &Spanned<String>, what: &str) -> Result<&RecipeFile, Diagnostic> {
        let found = self.candidates(name).into_iter().flatten().next();
        found.ok_or_else(|| self.unknown(name, what, |_| true))
    }

    pub(super) fn find_of_kind(&self, name: &Spanned<String>, kind: Kind) -> Result<&RecipeFile> {
        let mut other = None;
        for file in self.candidates(name).into_iter().flatten() {
            match self.kind(file)? {
                found if found == kind => return Ok(file),
                found => other = other.or(Some(found)),
            }
        }
        let error = match other {
            Some(found) => Diagnostic::error(&name.span, format!("`{name}` is of kind `{found}`, not `{kind}`"))
                .hint(format!("name a recipe with `kind: {kind}`")),
            None => self.unknown(name, &kind.to_string(), |file| self.kind(file).is_ok_and(|each| each == kind)),
        };
        Err(error.into())
    }

    fn unknown(&self, name: &Spanned<String>, what: &str, fits: impl Fn(&RecipeFile) -> bool) -> Diagnostic {
        let bare = name.strip_prefix(BUILTIN_PREFIX);
        let visible = |file: &&RecipeFile| bare.is_some() || !name.span.is_in_project() || !file.is_builtin();
        let known = self.all().filter(visible).filter(|file| fits(file)).map(|file| file.name.as_str());
        if let Some(stem) = recipe_name(Path::new(name.as_str())) {
            return Diagnostic::unknown(&name.span, what, name, [])
                .hint(format!("name a recipe without its folder or ending: `{stem}`"));
        }
        let error = Diagnostic::unknown(&name.span, what, bare.unwrap_or(name), known);
        match bare {
            Some(_) if self.builtin.is_empty() => error.hint("the built-in recipes come with the `paddock` command"),
            None if self.builtin.contains_key(name.as_str()) => {
                error.hint(format!("for the built-in one, write `{BUILTIN_PREFIX}{name}`"))
            }
            _ => error,
        }
    }

    /// The bases of `file`, most basic first and each once, and its own document. `seen` is told each name looked up.
    pub(super) fn chain(&self, file: &RecipeFile, seen: &mut dyn FnMut(&str)) -> Result<(Vec<Document>, Document)> {
        let mut bases = Vec::new();
        self.add_bases(&mut vec![file], &mut bases, seen)?;
        let bases = bases.into_iter().map(|base| base.document().cloned()).collect::<Result<_>>()?;
        Ok((bases, file.document()?.clone()))
    }

    fn add_bases<'a>(
        &'a self,
        open: &mut Vec<&'a RecipeFile>,
        bases: &mut Vec<&'a RecipeFile>,
        seen: &mut dyn FnMut(&str),
    ) -> Result<()> {
        let file = open[open.len() - 1];
        for name in &file.document()?.extends {
            seen(name);
            // A built-in recipe keeps its own bases, whatever the project calls its recipes.
            let builtin = self.builtin.get(name.as_str()).filter(|_| file.is_builtin());
            let base = builtin.map_or_else(|| self.find(name, "recipe"), Ok)?;
            if let Some(start) = open.iter().position(|each| std::ptr::eq(*each, base)) {
                let path: Vec<&str> = open[start..].iter().chain([&base]).map(|each| each.name.as_str()).collect();
                let error = Diagnostic::error(&name.span, format!("`{name}` extends itself: {}", path.join(" -> ")));
                return Err(error.hint("move what they share into a recipe that both extend").into());
            }
            if open.len() + bases.len() > MAX_BASES {
                return Err(
                    Diagnostic::error(&name.span, format!("this makes more than {MAX_BASES} base recipes")).into()
                );
            }
            if !bases.iter().any(|each| std::ptr::eq(*each, base)) {
                open.push(base);
                self.add_bases(open, bases, seen)?;
                bases.extend(open.pop());
            }
        }
        Ok(())
    }

    pub(super) fn kind(&self, file: &RecipeFile) -> Result<Kind> {
        if let Some(kind) = &file.document()?.kind {
            return Ok(kind.value);
        }
        let (bases, own) = self.chain(file, &mut |_| {})?;
        Ok(Recipe::kind_of(&bases, &own)?)
    }

    pub(super) fn recipe(
        &self,
        file: &RecipeFile,
        overrides: &[Override],
        with: Option<&Node>,
        seen: &mut dyn FnMut(&str),
    ) -> Result<Recipe> {
        let (bases, own) = self.chain(file, seen)?;
        Recipe::assemble(&file.name, &bases, own, overrides, with)
    }
}

/// `six`, from `six` or `builtin:six`.
pub(super) fn plain_name(name: &str) -> &str {
    name.strip_prefix(BUILTIN_PREFIX).unwrap_or(name)
}
