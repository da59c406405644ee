//! Gathers the licences that `paddock-player` carries, so that a game can be packed on a machine that did not build it.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    // `include_dir!` notices a changed recipe, but not a new one.
    for read in ["recipes", "starter", "bindings/godot-addon", "Cargo.lock"] {
        println!("cargo::rerun-if-changed={read}");
    }
    if env::var_os("CARGO_FEATURE_PLAY").is_some() {
        // All else works without them, and `paddock pack` refuses a player that has none.
        let text = licences().unwrap_or_else(|cause| {
            println!(
                "cargo::warning=games cannot be packed with this build, as its licences cannot be listed: {cause}"
            );
            String::new()
        });
        fs::write(Path::new(&env::var("OUT_DIR")?).join("licences.txt"), text)?;
    }
    Ok(())
}

fn licences() -> Result<String, Box<dyn Error>> {
    let mut cargo = Command::new(env::var("CARGO")?);
    cargo.args(["tree", "--locked", "--offline", "--package=runtime", "--edges=normal,no-proc-macro", "--prefix=none"]);
    let tree = cargo.args(["--color=never", "--format={p}|{l}|{r}|", "--target", &env::var("TARGET")?]).output()?;
    if !tree.status.success() {
        return Err(String::from_utf8_lossy(&tree.stderr).replace('\n', " ").into());
    }
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let registries = entries(&home.ok_or("there is no home folder")?.join("registry/src"));

    let (mut list, mut users) = (BTreeSet::new(), BTreeMap::<String, BTreeSet<&str>>::new());
    for line in str::from_utf8(&tree.stdout)?.lines() {
        let [package, licence, source, ..] = line.split('|').collect::<Vec<_>>()[..] else { continue };
        // One of Paddock's own has its folder in brackets.
        if package.ends_with(')') {
            continue;
        }
        let folder = registries.iter().map(|it| it.join(package.replacen(" v", "-", 1))).find(|it| it.is_dir());
        let folder = folder.ok_or_else(|| format!("the source of {package} is not in Cargo's home"))?;
        list.insert(format!("{package}, {licence}: {source}\n"));
        let fonts =
            entries(&folder.join("fonts")).into_iter().filter(|it| it.extension().is_some_and(|end| end == "txt"));
        for file in entries(&folder).into_iter().filter(|file| is_licence(file)).chain(fonts) {
            let text = String::from_utf8_lossy(&fs::read(file)?).replace(['\r', '\0'], "");
            users.entry(text.trim().to_owned()).or_default().insert(package);
        }
    }
    let mut text =
        String::from("This program is Paddock's player, under either of the two licences that come first.\n");
    text +=
        "It holds Rust's standard library, which is under the same two, and the packages that are listed after them.\n";
    let rule = "-".repeat(100);
    for file in ["LICENSE-MIT", "LICENSE-APACHE"] {
        write!(text, "\n{rule}\n\n{}", fs::read_to_string(file)?.replace('\r', ""))?;
    }
    write!(text, "\n{rule}\n\nEach package, its licence, and where its source is:\n\n{}", String::from_iter(list))?;
    for (licence, packages) in users {
        write!(text, "\n{rule}\nFrom {}\n\n{licence}\n", Vec::from_iter(packages).join(", "))?;
    }
    Ok(text)
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

fn is_licence(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    file.is_file() && ["licen", "unlicen", "copying", "copyright", "notice"].iter().any(|start| name.starts_with(start))
}
