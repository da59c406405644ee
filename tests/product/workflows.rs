//! The scripts of the workflows in `examples/github`, run on a real project and a stand-in for GitHub's `gh`.
#![cfg(unix)]

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Sandbox, exits, root, run, search_path};

const MARK: &str = "<!-- paddock diff -->";

/// Answers each read with the file named after its path's last part, and records each write.
const GH: &str = r#"#!/bin/sh
case "$*" in
    "run download "*) mkdir -p text && cp github/content.md text ;;
    *--method*) echo "$4 $5" >>github/writes ;;
    *) for path; do :; done; cat "github/$(basename "${path%%\?*}")" ;;
esac
"#;

/// A step's script, in the shell that GitHub would give it.
fn step(sandbox: &Sandbox, workflow: &str, name: &str) -> Command {
    let text = std::fs::read_to_string(root().join("examples/github").join(workflow)).unwrap();
    let workflow: serde_yaml::Value = serde_yaml::from_str(&text).unwrap();
    let jobs = workflow["jobs"].as_mapping().unwrap().values();
    let mut steps = jobs.flat_map(|job| job["steps"].as_sequence().unwrap());
    let script = steps.find(|step| step["name"] == name).unwrap()["run"].as_str().unwrap();
    assert!(!script.contains("${{"), "a value that is pasted into a script becomes code");
    let mut bash = Command::new("bash");
    bash.args(["--noprofile", "--norc", "-eo", "pipefail", "-c", script]).current_dir(sandbox.dir());
    bash.env("PATH", search_path(&[sandbox.dir().join("bin")]));
    bash
}

#[test]
fn a_change_is_described_even_if_out_is_stale() {
    let (sandbox, temp) = (Sandbox::new(), Sandbox::new());
    let git = |arguments: &[&str]| {
        let settings = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"];
        run(Command::new("git").current_dir(sandbox.dir()).args(settings).args(arguments))
    };
    let step = |name: &str, status: i32| {
        let mut step = step(&sandbox, "content.yml", name);
        exits(step.env("RUNNER_TEMP", temp.dir()).env("GITHUB_STEP_SUMMARY", temp.dir().join("summary")), status)
    };
    let palette = "kind: palette\nmaterials:\n  wood: { colour: '#886644' }\n";
    sandbox.write("recipes/palette.yaml", palette);
    run(sandbox.paddock().arg("build"));
    git(&["init"]);
    git(&["add", "recipes", "out/map"]);
    git(&["commit", "-m", "Start"]);
    step("Check", 0);
    step("Describe the change", 1);

    sandbox.replace("recipes/palette.yaml", "886644", "aa6644");
    git(&["commit", "-am", "Redden the wood"]);
    step("Check", 3);
    step("Describe the change", 0);
    assert!(temp.read("content.md").contains("aa6644") && temp.read("content.html").contains("aa6644"));
    assert_eq!(temp.read("summary"), temp.read("content.md"));
}

/// Runs the comment step for the commit `abc` of the fork 7. Gives its writes and the comment.
fn comment(conclusion: &str, text: Option<&str>, comments: &[Value]) -> (String, String) {
    let sandbox = Sandbox::new();
    std::fs::set_permissions(sandbox.write("bin/gh", GH), PermissionsExt::from_mode(0o755)).unwrap();
    let pull = |number: u8, sha: &str, repo: Value| json!({ "number": number, "head": { "sha": sha, "repo": repo } });
    let others = [pull(1, "old", json!({ "id": 7 })), pull(2, "abc", json!({ "id": 8 })), pull(3, "abc", Value::Null)];
    // `gh` prints one page after another.
    sandbox.write("github/pulls", format!("{}{}", json!(others), json!([pull(4, "abc", json!({ "id": 7 }))])));
    sandbox.write("github/comments", format!("[]{}", json!(comments)));
    let artifacts = text.map(|_| json!({ "name": "content.html", "id": 55 }));
    sandbox.write("github/artifacts", json!({ "artifacts": artifacts.as_slice() }).to_string());
    sandbox.write("github/content.md", text.unwrap_or_default());
    let run_facts = [("RUN", "99"), ("HEAD_SHA", "abc"), ("HEAD_REPOSITORY", "7"), ("CONCLUSION", conclusion)];
    let place = [("GITHUB_REPOSITORY", "team/game"), ("GITHUB_SERVER_URL", "https://example.com")];
    run(step(&sandbox, "content-comment.yml", "Comment").envs(run_facts).envs(place));
    (sandbox.read("github/writes"), sandbox.read("comment.md"))
}

#[test]
fn the_comment_is_posted_once_and_then_replaced() {
    let by = |id: u8, login: &str, body: &str| json!({ "id": id, "user": { "login": login }, "body": body });
    let mut comments = vec![by(10, "someone", MARK), by(11, "github-actions[bot]", "Another workflow's")];
    let text = "sign: `$(echo 1)` -> \"%s $HOME\"\n";
    let (writes, body) = comment("success", Some(text), &comments);
    assert_eq!(writes, "POST repos/team/game/issues/4/comments\n");
    assert!(body.ends_with(text) && body.contains("(https://example.com/team/game/actions/runs/99/artifacts/55)"));
    assert!(!body.contains("failed"));

    comments.push(by(12, "github-actions[bot]", &body));
    let (writes, body) = comment("failure", None, &comments);
    assert_eq!(writes, "PATCH repos/team/game/issues/comments/12\n");
    assert!(body.starts_with(MARK) && body.contains("The check failed") && !body.contains("artifacts"));
}

#[test]
fn a_long_comment_is_cut_between_lines() {
    let (_, body) = comment("success", Some(&"- 鈴鹿: longer\n".repeat(10_000)), &[]);
    assert!((50_000..65_536).contains(&body.len()) && body.contains("longer\n\nThe rest is in"));
}
