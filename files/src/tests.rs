use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::{Changes, Claim, Error, Purpose, Writer};

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn generate(&self, mut writer: Writer, wording: &str, files: &[(&str, &str)]) -> Result<Changes, Error> {
        let purpose = writer.purpose(Purpose::new(self.0.path(), "set", wording));
        for (name, text) in files {
            writer.write(&self.path(name), text.as_bytes(), Claim::Generated(purpose))?;
        }
        writer.commit()
    }
}

fn refused<T>(result: Result<T, Error>) -> String {
    result.err().expect("it was allowed").to_string()
}

#[test]
fn a_purpose_replaces_and_deletes_its_own_files_and_touches_no_others() {
    let folder = Folder::new();
    folder.write("mine", "mine");
    folder.generate(Writer::default(), "a set", &[("a", "1"), ("b", "1"), ("sub/c", "1")]).unwrap();
    let changes = folder.generate(Writer::default(), "a set", &[("a", "2"), ("b", "1")]).unwrap();
    assert_eq!((changes.written, changes.removed), (vec![folder.path("a")], vec![folder.path("sub/c")]));
    assert_eq!(folder.names(), [".paddock-set.json", "a", "b", "mine", "sub"]);
}

#[test]
fn a_foreign_file_an_edit_or_another_purpose_stops_every_write_until_it_is_forced() {
    let cases = [
        ("a set", Some("new"), "new was not written by Paddock"),
        ("a set", Some("a"), "a was edited"),
        ("a set", Some("old"), "old was edited"),
        ("another", None, "a is part of a set"),
    ];
    for (wording, theirs, cause) in cases {
        let (folder, files) = (Folder::new(), [("a", "2"), ("b", "2"), ("new", "2"), ("sub/c", "2")]);
        folder.generate(Writer::default(), "a set", &[("a", "1"), ("b", "1"), ("old", "1")]).unwrap();
        theirs.inspect(|name| folder.write(name, "mine"));
        let before = folder.names();
        let message = refused(folder.generate(Writer::default(), wording, &files));
        assert!(message.contains(cause) && message.contains("--force"), "{message}");
        assert_eq!((folder.names(), folder.read("b")), (before, "1".to_owned()));
        folder.generate(Writer::new(true), wording, &files).unwrap();
        assert_eq!(folder.names(), [".paddock-set.json", "a", "b", "new", "sub"]);
    }
}

#[test]
fn line_ends_that_git_changed_are_no_edit() {
    let folder = Folder::new();
    folder.generate(Writer::default(), "a set", &[("a", "1\n"), ("b", "1\r\n")]).unwrap();
    folder.write("a", "1\r\n");
    folder.write("b", "1\n");
    folder.write(".paddock-set.json", &folder.read(".paddock-set.json").replace('\n', "\r\n"));
    folder.generate(Writer::default(), "a set", &[("a", "2\n"), ("b", "2\n")]).unwrap();
    assert_eq!(folder.read("a") + &folder.read("b"), "2\n2\n");
}

#[test]
fn what_a_merge_mixed_is_no_edit_and_a_binary_of_either_side_is_known() {
    let (folder, receipt) = (Folder::new(), ".paddock-set.json");
    let [ours, theirs] = ["1", "2"].map(|side| {
        let (binary, text) = (format!("\0{side}"), side);
        folder.generate(Writer::default(), "a set", &[("binary", &binary), ("text", text), ("same", "0")]).unwrap();
        folder.read(receipt)
    });
    let conflict = format!("<<<<<<< HEAD\n{ours}||||||| base\n=======\n{theirs}>>>>>>> other\n");
    let next = [("binary", "\x003"), ("text", "3"), ("same", "3")];
    for (file, content, is_refused) in [("binary", "\x001", false), ("binary", "\0mine", true), ("same", "mine", true)]
    {
        [(receipt, &*conflict), ("binary", "\x002"), ("text", "12"), ("same", "0"), (file, content)]
            .into_iter()
            .for_each(|(file, content)| folder.write(file, content));
        assert_eq!(folder.generate(Writer::default(), "a set", &next).is_err(), is_refused, "{content}");
    }
    folder.generate(Writer::new(true), "a set", &next).unwrap();
    folder.write("text", "<<<<<<< HEAD\n1\n=======\n2\n>>>>>>> other\n");
    folder.generate(Writer::default(), "a set", &next).unwrap();
}

#[test]
fn a_receipt_deletes_nothing_outside_its_folder() {
    let (folder, elsewhere) = (Folder::new(), Folder::new());
    elsewhere.write("a", "1");
    let above = Path::new("..").join(elsewhere.0.path().file_name().unwrap()).join("a");
    for outside in [elsewhere.path("a"), above] {
        folder.generate(Writer::new(true), "a set", &[("a", "1")]).unwrap();
        let name = serde_json::to_string(&outside).unwrap();
        folder.write(".paddock-set.json", &folder.read(".paddock-set.json").replace("\"a\"", &name));
        folder.generate(Writer::new(true), "a set", &[("b", "1")]).unwrap();
        assert_eq!(elsewhere.read("a"), "1");
    }
}

#[test]
fn not_even_force_replaces_an_input_or_writes_one_file_twice() {
    let folder = Folder::new();
    folder.write("in.json", "mine");
    let mut writer = Writer::new(true);
    writer.spare([folder.path("in.json"), folder.path("saves")], "it is read");
    let mut write = |name: &str| writer.write(&folder.path(name), b"new", Claim::Named(&["json", ""]));
    assert!(refused(write("sub/../in.json")).contains("it is read"));
    assert!(refused(write("saves/demo.json")).contains("it is read"));
    assert!(refused(write("car.yaml")).contains("end its name in `.json`"));
    write("out.json").unwrap();
    assert!(refused(write("./Out.JSON")).contains("writes another file there"));
    write("bare").unwrap();
    writer.commit().unwrap();
    assert_eq!(folder.names(), ["bare", "in.json", "out.json"]);
    for name in ["bare", "missing/../bare"] {
        refused(Writer::new(true).save(&folder.path(name), b"again", Claim::Named(&["json", ""])));
    }
}

#[test]
fn an_edit_is_refused_if_the_file_changes_before_the_commit() {
    let folder = Folder::new();
    folder.write("a", "1");
    let mut writer = Writer::new(true);
    writer.write(&folder.path("a"), b"2", Claim::Edit(b"1")).unwrap();
    folder.write("a", "mine");
    assert!(refused(writer.commit()).contains("changed while"));
    assert_eq!((folder.names(), folder.read("a")), (vec!["a".to_owned()], "mine".to_owned()));
}

#[test]
fn a_streamed_file_appears_only_at_the_commit_and_gets_a_receipt() {
    let folder = Folder::new();
    for (text, before) in [("1", None), ("2", Some("1"))] {
        let mut writer = Writer::default();
        let purpose = writer.purpose(Purpose::of_file(&folder.path("a"), "a take"));
        writer.create(&folder.path("a"), Claim::Generated(purpose)).unwrap().write_all(text.as_bytes()).unwrap();
        assert_eq!(fs::read_to_string(folder.path("a")).ok().as_deref(), before);
        writer.commit().unwrap();
        assert_eq!(folder.read("a"), text);
    }
}

#[test]
fn what_a_killed_run_left_is_cleared_once_it_is_old() {
    let folder = Folder::new();
    for (name, hours) in [(".paddock-old.part", 25), (".paddock-new.part", 1), ("mine.part", 25)] {
        let then = SystemTime::now() - Duration::from_hours(hours);
        fs::File::create(folder.path(name)).unwrap().set_modified(then).unwrap();
    }
    Writer::default().save(&folder.path("a"), b"1", Claim::New).unwrap();
    assert_eq!(folder.names(), [".paddock-new.part", "a", "mine.part"]);
}

#[cfg(unix)]
#[test]
fn a_named_link_stays_a_link_and_its_file_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::new();
    folder.write("real.wav", "old");
    fs::set_permissions(folder.path("real.wav"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.wav", folder.path("link.wav")).unwrap();
    Writer::default().save(&folder.path("link.wav"), b"new", Claim::Named(&["wav"])).unwrap();
    assert!(folder.path("link.wav").is_symlink());
    assert_eq!(folder.read("real.wav"), "new");
    assert_eq!(folder.path("real.wav").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    fs::remove_file(folder.path("real.wav")).unwrap();
    Writer::default().save(&folder.path("link.wav"), b"first", Claim::Named(&["wav"])).unwrap();
    assert_eq!(folder.read("real.wav"), "first");

    // A link that nobody named is somebody's, even if it leads nowhere.
    symlink("nowhere", folder.path("a")).unwrap();
    refused(folder.generate(Writer::default(), "a set", &[("a", "1")]));
    assert!(!folder.path("nowhere").exists());
}

#[cfg(unix)]
#[test]
fn a_secret_is_private_and_replaces_nothing() {
    use std::os::unix::fs::PermissionsExt;
    let (folder, mut second) = (Folder::new(), Writer::new(true));
    second.write(&folder.path("key"), b"second", Claim::Secret).unwrap();
    Writer::default().save(&folder.path("key"), b"first", Claim::Secret).unwrap();
    assert!(!second.commit().unwrap_err().is_forbidden());
    assert_eq!((folder.names(), folder.read("key")), (vec!["key".to_owned()], "first".to_owned()));
    assert_eq!(folder.path("key").metadata().unwrap().permissions().mode() & 0o077, 0);
    assert!(Writer::default().save(&folder.path("key/a/b"), b"", Claim::Secret).unwrap_err().is_forbidden());
}

#[cfg(windows)]
#[test]
fn a_file_that_another_program_has_open_is_waited_for() {
    use std::os::windows::fs::OpenOptionsExt;

    let folder = tempfile::tempdir().unwrap();
    let [replaced, removed] = ["replaced.json", "removed.json"].map(|name| folder.path().join(name));
    let holders = [(&removed, 300), (&replaced, 600)].map(|(path, milliseconds)| {
        std::fs::write(path, "old").unwrap();
        // `FILE_SHARE_READ` alone, as a virus scanner opens it.
        let held = std::fs::File::options().read(true).share_mode(1).open(path).unwrap();
        assert!(std::fs::remove_file(path).is_err());
        (held, std::time::Duration::from_millis(milliseconds))
    });
    let mut writer = crate::Writer::default();
    writer.write(&replaced, b"new", crate::Claim::Own).unwrap();
    writer.remove(removed.clone());
    for (held, time) in holders {
        std::thread::spawn(move || {
            std::thread::sleep(time);
            drop(held);
        });
    }
    writer.commit().unwrap();
    assert_eq!((std::fs::read(&replaced).unwrap(), removed.exists()), (b"new".to_vec(), false));
}

#[test]
fn a_real_path_is_in_the_usual_form_however_long_and_can_be_written() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(["a long name for a folder"; 12].join("/")).join("deep.json");
    crate::Writer::default().save(&file, b"{}", crate::Claim::New).unwrap();
    let real = crate::real_path(&file);
    assert!(real.as_os_str().len() > 300 && !real.to_string_lossy().contains('?'), "{real:?}");
    assert!(real.starts_with(crate::real_path(folder.path())) && real.is_file());
}

#[test]
fn a_file_whose_name_changes_only_in_case_is_there_once_whatever_the_disk_makes_of_case() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["Game.txt", "game.txt"] {
        let mut writer = crate::Writer::default();
        let claim = crate::Claim::Generated(writer.purpose(crate::Purpose::new(folder.path(), "test", "a test")));
        writer.write(&folder.path().join(name), b"the same", claim).unwrap();
        writer.commit().unwrap();
    }
    assert_eq!(std::fs::read(folder.path().join("game.txt")).unwrap(), b"the same");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2, "the file and its receipt");
}
