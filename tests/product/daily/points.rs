//! `paddock points`.

use crate::support::{Sandbox, fails, run};

const NAMED: &str = "\
kind: track
let: { far: 100 m }
centreline:
  scale: 2
  points:
    start: { along: 0, across: 0 } # the line
    bend:
      along: far # follows the table
      across: 40 m
    back: { along: 20 m, across: 90 m, up: 2 m }
";

const LISTED: &str = "\
kind: track
centreline:
  points:
    - { along: 0, across: 0 } # the line
    - { along: 200 m, across: 80 m }
    - { along: 40 m, across: 180 m }
";

#[test]
fn a_point_moves_by_the_least_change_to_its_recipe() {
    let project = Sandbox::new();
    let points = |line: &str| {
        let mut command = project.paddock();
        command.args(["points", "lap"]).args(line.split_whitespace());
        command
    };
    project.write("recipes/lap.yaml", NAMED);
    assert!(run(&mut points("")).contains("bend: along 200 m, across 80 m\nback: along 40 m, across 180 m, up 4 m"));
    run(&mut points("--move bend --along 210 --across 80 --up -1"));
    let moved =
        NAMED.replace("along: far", "along: far + 5 m").replace("across: 40 m\n", "across: 40 m\n      up: -0.5 m\n");
    assert_eq!(project.read("recipes/lap.yaml"), moved);

    assert!(fails(&mut points("--move bned --up 1")).contains("did you mean `bend`"));
    assert!(fails(&mut points("--move bend --along 0 --across 0")).contains("three distinct points"));
    assert_eq!(project.read("recipes/lap.yaml"), moved);

    project.write("recipes/lap.yaml", LISTED);
    run(&mut points("--move 2 --across 70.5"));
    assert!(fails(&mut points("--move 2 --up 3")).contains("give the points names"));
    assert_eq!(project.read("recipes/lap.yaml"), LISTED.replace("across: 80 m", "across: 70.5 m"));
}
