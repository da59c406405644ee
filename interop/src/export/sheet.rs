//! `PREFAB.md`: what to enter in Unity.

use glam::Vec3;

use super::physics::{DRAG, Physics, WheelCollider};
use super::prediction::Pull;
use crate::game::properties::list;

/// `stem` names the bundle and the prefab.
pub(super) fn text(stem: &str, physics: &Physics, [plain, turbo]: &[Pull; 2]) -> String {
    let Physics { mass, centre_of_mass, wheels, boxes } = physics;
    let (mass, centre_of_mass) = (tidy(*mass), point(*centre_of_mass));
    let columns: String = (0..wheels.len()).map(|index| format!(" Wheel{index} |")).collect();
    let rule = "---|".repeat(wheels.len());
    let row = |label: &str, cell: fn(&WheelCollider) -> String| {
        format!("| {label} |{}\n", wheels.iter().map(|wheel| format!(" {} |", cell(wheel))).collect::<String>())
    };
    let fields = [
        row("Position", |wheel| point(wheel.position)),
        row("Mass", |wheel| tidy(wheel.mass)),
        row("Radius", |wheel| tidy(wheel.radius)),
        row("Suspension Distance", |wheel| tidy(wheel.suspension_distance)),
        row("Spring", |wheel| tidy(wheel.spring.round())),
        row("Damper", |wheel| tidy(wheel.damper.round())),
        row("Target Position", |wheel| tidy(wheel.target_position)),
        row("Forward Friction: Stiffness", |wheel| tidy(wheel.forward_stiffness)),
        row("Sideways Friction: Stiffness", |wheel| tidy(wheel.sideways_stiffness)),
    ]
    .concat();
    let sums = [
        row("Load (N)", |wheel| tidy(wheel.load.round())),
        row("Sag", |wheel| tidy(wheel.sag)),
        row("Bump travel", |wheel| tidy(wheel.bump_travel)),
    ]
    .concat();
    let boxes = boxes.iter().enumerate();
    let boxes: String =
        boxes.map(|(index, each)| format!("| B{index} | {} | {} |\n", point(each.centre), point(each.size))).collect();
    format!(
        "# The prefab {stem}

The game loads models and sounds only from a Unity bundle, so this mod does not work until you have made one.
Paddock's mods have not been run in the game.

1. In the version of Unity that the game uses, import `{stem}.glb` with a glTF importer, and the files in `Sounds`.
2. Make a prefab named `{stem}` whose own children are `Physics` and `GameObject`. Keep every name.
3. Add the components below, and put `Physics` and its children on layer 21.
4. If `vehicles.xml` has a `headlight`, add spot lights under the node that it names.
5. Build the prefab and the sounds into `Resources/{stem}.unity3d` in this mod.

Values are in Unity's axes, in metres and kilograms. The nodes in the GLB are already at these positions.

## Rigidbody, on `Physics`

| Field | Value |
|---|---|
| Mass | {mass} |
| Drag, Angular Drag | {DRAG}, {DRAG} |
| Automatic Center Of Mass | off |
| Center Of Mass | {centre_of_mass} |

## WheelCollider, on each `Physics/WheelN`

| Field |{columns}
|---|{rule}
{fields}
Sag is load over spring. Bump travel is `Suspension Distance * (1 - Target Position) - sag`, and each collider is that far
above its hub, so the loaded wheel rests where it is drawn.

| At rest |{columns}
|---|{rule}
{sums}
## BoxCollider, on each `Physics/BN`

Leave each Center at zero. The floors are raised so that only the wheels meet the terrain.

| Node | Position | Size |
|---|---|---|
{boxes}
## What to expect

- Without turbo: {plain}
- With turbo: {turbo}
"
    )
}

fn tidy(number: f32) -> String {
    list([(number * 1000.0).round() / 1000.0])
}

fn point(point: Vec3) -> String {
    point.to_array().map(tidy).join(", ")
}
