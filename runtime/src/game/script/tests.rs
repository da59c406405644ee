use std::fs;

use glam::Vec3;

use super::condition::{Condition, Value};
use super::words::{Place, Words};
use super::*;

fn command(line: &str) -> Command {
    Command::read(line).unwrap().unwrap()
}

fn holds(condition: &str, actual: Value) -> Result<bool> {
    let look_up = |name: &str| if name == "limit" { Ok(Value::Number(5.0)) } else { Err(String::new()) };
    Condition::read(&mut Words::split(condition)?)?.holds(&actual, look_up)
}

/// What reading the first of `files` gives.
fn read_files(files: &[(&str, &[u8])]) -> std::result::Result<Vec<Command>, String> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let lines = read(&folder.path().join(files[0].0)).map_err(|error| error.to_string())?;
    Ok(lines.into_iter().map(|line| line.command).collect())
}

#[test]
fn case_spacing_units_and_comments_change_nothing() {
    for line in ["wait 0.5", "  WAIT\t0.5 s  # a moment", "wait 500ms", "Wait 500 ms"] {
        assert_eq!(command(line), Command::Wait(0.5), "{line}");
    }
    let place = Place { anchor: Some("car".to_owned()), offset: Vec3::new(1.0, 2.0, -3.0) };
    assert_eq!(command("look at car+1, 2, -3"), Command::LookAt(place));
    assert_eq!(command("shot \"my #1.png\""), Command::Shot("my #1.png".into()));
}

#[test]
fn utf16_is_read_and_a_stray_byte_is_refused_unless_it_is_in_a_comment() {
    for text in [&b"\xff\xfew\0a\0i\0t\0 \x001\0\r\0\n\0"[..], b"# \xe9t\xe9\nwait 1 # 20\xb0"] {
        assert_eq!(read_files(&[("a.play", text)]).unwrap(), [Command::Wait(1.0)]);
    }
    let fault = read_files(&[("a.play", b"wait 1\nshot \"#\xe9.png\"")]).unwrap_err();
    assert!(fault.contains("a.play:2: this line has a byte that is not UTF-8"), "{fault}");
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let clean = read_files(&[("a.play", b"hold W for 1\n\n# note\nquit\n")]).unwrap();
    assert_eq!(clean.len(), 2);
    assert_eq!(read_files(&[("a.play", b"\xef\xbb\xbfhold W for 1\r\n\r\n# note\r\nquit")]).unwrap(), clean);
}

#[test]
fn every_fault_is_reported_with_its_line_before_anything_runs() {
    let faults =
        read_files(&[("a.play", b"pres E\nwait 1\nhold Spcae\nwait nan\nwait -1\nlook at 1,2,3,4\nquit now\nwait 2m")])
            .unwrap_err();
    for expected in [
        "a.play:1: there is no command `pres`: did you mean `press`?",
        "a.play:3: there is no key `Spcae`: did you mean `Space`?",
        "a.play:4: `nan` is not a number",
        "a.play:5: a time must be from 0 to 3600 s",
        "a.play:6: `1,2,3,4` is not a place",
        "a.play:7: `now` is one word too many",
        "a.play:8: `2m` is not a number such as 2.5 s",
    ] {
        assert!(faults.contains(expected), "{expected} is not in:\n{faults}");
    }
}

#[test]
fn a_script_runs_its_neighbours_but_not_itself() {
    assert_eq!(
        read_files(&[("a.play", b"run b.play\nquit"), ("b.play", b"help")]).unwrap(),
        [Command::Help, Command::Quit]
    );
    assert!(read_files(&[("a.play", b"run a.play\nrun a.play")]).unwrap_err().contains("does one run itself?"));
    assert!(read_files(&[("a.play", b"\nrun gone.play")]).unwrap_err().contains("a.play:2: cannot read"));
}

#[test]
fn a_file_that_is_too_large_or_not_text_is_refused() {
    assert!(read_files(&[("a.play", &vec![b'\n'; 2 << 20])]).unwrap_err().contains("limit of 1 MB"));
    assert!(read_files(&[("a.play", b"wait \xff")]).unwrap_err().contains("UTF-8"));
}

#[test]
fn conditions_pass_and_fail() {
    let ten = || Value::Number(10.0);
    for (condition, expected) in [
        ("speed > 35 km/h", true),
        ("speed > 37 km/h", false),
        ("speed between 9 and 11", true),
        ("speed between 11 and 12", false),
        ("speed is not 10", false),
        ("speed >= limit", true),
    ] {
        assert_eq!(holds(condition, ten()), Ok(expected), "{condition}");
    }
    assert_eq!(holds("notice contains \"NO room\"", Some("There is no room").into()), Ok(true));
    assert_eq!(holds("airborne", false.into()), Ok(false));
    assert_eq!(holds("not airborne", false.into()), Ok(true));
    assert!(holds("speed is fast", ten()).is_err());
    assert!(holds("phase > 1", Some("seated").into()).is_err());
}

#[test]
fn the_manual_has_every_command_and_action() {
    let manual = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/play-scripts.md")).unwrap();
    for name in commands().chain(crate::game::keys::ACTIONS.map(|action| action.1)) {
        assert!(manual.contains(&format!("`{name}")), "{name}");
    }
}
