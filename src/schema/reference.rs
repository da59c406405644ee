//! `docs/reference/`: a page for each kind of recipe. `PADDOCK_BLESS=1 ./dev test reference` writes them anew.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::shape::{Key, Need, Shape};
use super::wording::label;
use super::{KindOfRecipe, kinds, settings};

const INDEX: &str = "README.md";
const MARK: &str = "<!-- Generated from the recipe types' doc comments by `PADDOCK_BLESS=1 ./dev test reference`. -->";
const INTRODUCTION: &str = "\
# Recipe reference

Every key of every kind. [Recipes](../recipes.md) has the language that they share: `let`, `extends`, `repeat` and units.";
const NOTATION: &str = "\
## Values

| Written here | Means |
|---|---|
| length (`m`) | A number or an expression, in any unit of length. The unit shown is that of a bare number |
| number | A number or an expression with no unit, or a share such as `45%` |
| [x, …] | A list |
| { NAME: x } | A map whose keys you choose |
| required | The recipe or one of its bases must give the key, if it gives the map that holds it |";

struct Subject {
    page: String,
    title: String,
    meaning: String,
    body: Shape,
}

fn subjects() -> Vec<Subject> {
    let recipes = kinds().into_iter().map(|KindOfRecipe { name, meaning, body, .. }| Subject {
        page: format!("{name}.md"),
        title: format!("kind: {name}"),
        meaning,
        body,
    });
    let settings = Subject {
        page: "settings.md".to_owned(),
        title: "paddock.yaml".to_owned(),
        meaning: "A project's optional settings, beside its recipes.".to_owned(),
        body: settings(),
    };
    recipes.chain([settings]).collect()
}

#[derive(Default)]
struct Book<'a> {
    pages: BTreeMap<String, String>,
    /// Each term and map is explained at its first use, whose page and heading these are.
    sections: Vec<Section<'a>>,
}

#[derive(Clone)]
struct Section<'a> {
    shape: &'a Shape,
    page: String,
    heading: String,
    meaning: &'a str,
}

impl<'a> Book<'a> {
    fn of(subjects: &'a [Subject]) -> BTreeMap<String, String> {
        let mut book = Self::default();
        let mut index = format!("{INTRODUCTION}\n\n| Page | Is |\n|---|---|\n");
        for Subject { page, title, meaning, body } in subjects {
            index += &format!("| [`{title}`]({page}) | {meaning} |\n");
            body.keys().for_each(|key| book.find_sections(&key.shape, page, &key.name, &key.meaning));
            let top = format!("{MARK}\n# `{title}`\n\n{meaning} The [index]({INDEX}#values) explains the values.\n");
            book.pages.insert(page.clone(), top + &book.tables(body, page));
        }
        book.pages.insert(INDEX.to_owned(), format!("{MARK}\n{index}\n{NOTATION}\n"));
        for Section { shape, page, heading, meaning } in book.sections.clone() {
            let title = if page == INDEX { format!("### {heading}") } else { format!("## `{heading}`") };
            let text = format!("\n{title}\n\n{meaning}\n{}", book.tables(shape, &page));
            book.pages.entry(page).or_default().push_str(&text);
        }
        book.pages
    }

    fn find_sections(&mut self, shape: &'a Shape, page: &str, path: &str, meaning: &'a str) {
        let (page, heading, meaning) = match shape {
            _ if self.sections.iter().any(|section| section.shape == shape) => return,
            Shape::Term(term, _) => (INDEX, &*term.name, &*term.meaning),
            Shape::Keys(keys) if !keys.is_empty() => (page, path, meaning),
            Shape::Entries { value, .. } => return self.find_sections(value, page, &format!("{path}.NAME"), meaning),
            _ => return shape.parts().into_iter().for_each(|part| self.find_sections(part, page, path, meaning)),
        };
        self.sections.push(Section { shape, page: page.to_owned(), heading: heading.to_owned(), meaning });
        shape
            .keys()
            .for_each(|key| self.find_sections(&key.shape, page, &format!("{heading}.{}", key.name), &key.meaning));
    }

    fn link(&self, shape: &Shape, text: &str, from: &str) -> String {
        let section = self.sections.iter().find(|section| section.shape == shape).expect("every map has a section");
        let page = if section.page == from { "" } else { &section.page };
        format!("[{text}]({page}#{})", section.heading.to_lowercase().replace('.', ""))
    }

    fn tables(&self, shape: &Shape, page: &str) -> String {
        let (variants, others): (Vec<&Key>, Vec<&Key>) = shape.keys().partition(|key| key.need == Need::Variant);
        let mut text = String::new();
        for (keys, head) in [
            (variants, "| One of | Value | Meaning |\n|---|---|---|"),
            (others, "| Key | Value | Default | Meaning |\n|---|---|---|---|"),
        ] {
            let alike = |a: &&Key, b: &&Key| (&a.meaning, &a.need, &a.shape) == (&b.meaning, &b.need, &b.shape);
            let rows: String = keys.chunk_by(alike).map(|keys| self.row(keys, page)).collect();
            if !rows.is_empty() {
                text += &format!("\n{head}\n{rows}");
            }
        }
        text
    }

    /// For keys that differ only in name.
    fn row(&self, keys: &[&Key], page: &str) -> String {
        let Key { meaning, need, shape, .. } = keys[0];
        let names: Vec<String> = keys.iter().map(|key| format!("`{}`", key.name)).collect();
        let value = label(shape, &|shape, text| self.link(shape, text, page));
        let default = match need {
            Need::Required => " required |".to_owned(),
            Need::Optional => " |".to_owned(),
            Need::Default(default) => format!(" {default} |"),
            Need::Variant => String::new(),
        };
        format!("| {} | {value} |{default} {meaning}{} |\n", names.join(", "), choices(shape))
    }
}

/// What each word means, unless a table of its own says.
fn choices(shape: &Shape) -> String {
    match shape {
        Shape::Words(words) => words.iter().map(|word| format!("<br>`{}`: {}", word.name, word.meaning)).collect(),
        Shape::List { item, .. } => choices(item),
        Shape::Either(forms) if !shape.keys().any(|key| key.need == Need::Variant) => choices(&forms[0]),
        Shape::Entries { value, .. } => choices(value),
        _ => String::new(),
    }
}

#[test]
fn the_reference_is_what_the_types_give() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/reference");
    let pages = Book::of(&subjects());
    if std::env::var_os("PADDOCK_BLESS").is_some() {
        pages.iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
    }
    let saved = fs::read_dir(&folder).unwrap().map(Result::unwrap);
    let saved: BTreeMap<String, String> = saved
        .map(|file| {
            (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap().replace('\r', ""))
        })
        .collect();
    let stale: Vec<_> = pages.keys().chain(saved.keys()).filter(|name| pages.get(*name) != saved.get(*name)).collect();
    assert!(stale.is_empty(), "{stale:?} in docs/reference are stale: run `PADDOCK_BLESS=1 ./dev test reference`");
}

#[test]
fn every_key_and_word_has_a_meaning_and_a_type() {
    fn check(shape: &Shape, path: &str, checked: &mut usize) {
        let words = shape.words().map(|word| (&word.name, &word.meaning));
        for (name, meaning) in words.chain(shape.keys().map(|key| (&key.name, &key.meaning))) {
            assert!(!meaning.is_empty(), "`{path}.{name}` needs a doc comment");
            *checked += 1;
        }
        // These two hold whatever a prop or an export asks for.
        let is_free = path.ends_with(".with") || path.ends_with(".exports");
        assert!(*shape != Shape::Anything || is_free, "`{path}` needs `#[schemars(with = ...)]`");
        match shape {
            Shape::Keys(keys) => {
                keys.iter().for_each(|key| check(&key.shape, &format!("{path}.{}", key.name), checked))
            }
            _ => shape.parts().into_iter().for_each(|part| check(part, path, checked)),
        }
    }
    for subject in subjects() {
        let mut checked = 0;
        check(&subject.body, &subject.title, &mut checked);
        assert!(checked > 10 && !subject.meaning.is_empty(), "{}", subject.title);
    }
}
