//! Each `tests/bad-recipes/TOPIC/NAME.yaml`, built among the demo's recipes, gives the message in `NAME.txt`.
//! `PADDOCK_BLESS=1` writes the messages anew.

use std::fs;

use crate::support::{Sandbox, files_under, root};

#[test]
fn each_bad_recipe_gets_its_message() {
    let mut wrong = Vec::new();
    let mut tried = 0;
    for topic in fs::read_dir(root().join("tests/bad-recipes")).unwrap().map(|entry| entry.unwrap().path()) {
        let sandbox = Sandbox::demo_copy();
        sandbox.copy_in(&topic, "recipes/bad");
        for name in files_under(&topic).iter().filter_map(|file| file.strip_suffix(".yaml")) {
            let output = sandbox.paddock().args(["build", name]).output().unwrap();
            let message = String::from_utf8(output.stderr).unwrap().replace('\\', "/");
            // Each system has its own words for it.
            let not_found = std::io::Error::from_raw_os_error(2).to_string();
            let message = message.replace(&not_found, "No such file or directory (os error 2)");
            let expected_at = topic.join(format!("{name}.txt"));
            if std::env::var_os("PADDOCK_BLESS").is_some() {
                fs::write(&expected_at, message.trim_end().to_owned() + "\n").unwrap();
            }
            let expected = fs::read_to_string(&expected_at).unwrap_or_default();
            let status = i32::from(expected.lines().any(|line| line.starts_with("error")));
            if message.trim_end() != expected.trim_end()
                || !message.contains("-->")
                || output.status.code() != Some(status)
            {
                wrong.push(format!("{} ({}) gave:\n{message}", expected_at.display(), output.status));
            }
            tried += 1;
        }
    }
    assert!(tried > 0 && wrong.is_empty(), "{}", wrong.join("\n"));
}
