//! What the names in a file say of its meshes, and which meshes the names in a recipe mean.
//!
//! A file's names are only hints. Many files have none, and `wheel` may be a spare, an arch or the steering wheel.

use paddock_pipeline::{Diagnostic, Diagnostics, Result};

use super::spec::Names;
use crate::imported::{Contents, Node};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sense {
    Caliper,
    /// Other things that lie in or about a wheel, and do not turn with it.
    Chassis,
    Mirror,
    /// What turns with a handlebar.
    Fork,
    SteeringWheel,
    Wheel,
}

/// The first that a name has counts, so `wheel_arch` and `steering_wheel` are no wheels.
const SENSES: [(Sense, &str); 6] = [
    (Sense::Caliper, "caliper calliper brakepad bremssattel etrier"),
    (
        Sense::Chassis,
        "arch arches well wells wheelarch wheelwell wheelhouse fender mudguard mudflap spare suspension swingarm \
         wishbone knuckle",
    ),
    (Sense::Mirror, "mirror"),
    (Sense::Fork, "fork forks handlebar"),
    (Sense::SteeringWheel, "steer lenkrad volant"),
    (Sense::Wheel, "wheel tyre tyres tire tires rim rims whl wh rad reifen felge roue pneu jante rueda ruota koleso"),
];
const FRONT: &str = "front fl fr lf rf headlight headlamp bonnet hood grill windshield windscreen fork handlebar vorne";
const REAR: &str =
    "rear back rl rr lr bl br tail taillight taillamp brakelight exhaust muffler boot trunk spoiler hinten";
const GLASS: &str = "glass window windows windscreen windshield scheibe fenster vitre vidrio vetro";
const NOT_GLASS: &str = "trim frame seal mirror light lights lamp headlamp taillamp wiper fiber fibre";
const DOOR: &str = "door doors tuer portiere puerta";
const SEAT: &str = "seat seats sitz siege asiento";
/// The last are the prefixes and suffixes of Unreal's and Godot's importers.
const COLLISION: &str = "collision collider hitbox ucx ubx usp ucp colonly convcolonly";
/// A keyword this long counts inside a word too, as in `frontwheel`.
const DISTINCTIVE: usize = 5;

#[derive(Clone, Copy, Default)]
pub(super) struct Label {
    pub sense: Option<Sense>,
    /// 1 for a thing that belongs at the front, and -1 at the rear.
    pub end: Option<f32>,
    /// Whether it is a fork or a handlebar, or hangs from one.
    pub is_on_fork: bool,
    pub is_glass: bool,
    pub is_collision: bool,
    /// The number in a name such as `body_LOD2`.
    pub detail: Option<u32>,
    /// The nearest node, at or above its own, that is named as a door, and as a seat.
    pub door: Option<usize>,
    pub seat: Option<usize>,
}

/// In lower case, from `WheelFL_01`, `FLWheel` or `wheel-front-left`.
fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let mut spaced = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        let is_lower = |at: usize| letters.get(at).is_some_and(|letter| letter.is_lowercase());
        if letter.is_uppercase() && (is_lower(at.wrapping_sub(1)) || is_lower(at + 1)) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter.to_ascii_lowercase() } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

/// Whether a material's name says that it is a window's, though it may be opaque.
pub(in crate::vehicle) fn is_named_glass(material: &str) -> bool {
    Label::of(material, None).is_glass
}

impl Label {
    /// `node` is the one that has the name, unless that is a material's.
    fn of(name: &str, node: Option<usize>) -> Self {
        let words = words(name);
        let joined = words.concat();
        let is_said =
            |key: &str| words.iter().any(|word| word == key) || key.len() >= DISTINCTIVE && joined.contains(key);
        let says = |keys: &str| keys.split(' ').any(is_said);
        let sense = SENSES.iter().find(|(_, keys)| says(keys)).map(|(sense, _)| *sense);
        // A rear windscreen says both, and a rear-view mirror is in front.
        let is_telling = says(FRONT) != says(REAR) && sense != Some(Sense::Mirror);
        let end = is_telling.then(|| if says(FRONT) { 1.0 } else { -1.0 });
        let lower = name.to_ascii_lowercase();
        let digits = lower.rsplit_once("lod").map(|(_, after)| after.trim_start_matches('_'));
        let detail = digits.and_then(|it| it.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok());
        Self {
            sense,
            end,
            is_on_fork: sense == Some(Sense::Fork),
            is_glass: says(GLASS) && !says(NOT_GLASS),
            is_collision: says(COLLISION),
            detail: detail.filter(|_| node.is_some() && words.iter().any(|word| word == "lod")),
            door: node.filter(|_| says(DOOR)),
            seat: node.filter(|_| says(SEAT)),
        }
    }

    fn or(self, other: Self) -> Self {
        Self {
            sense: self.sense.or(other.sense),
            end: self.end.or(other.end),
            is_on_fork: self.is_on_fork || other.is_on_fork,
            is_glass: self.is_glass || other.is_glass,
            is_collision: self.is_collision || other.is_collision,
            detail: self.detail.or(other.detail),
            door: self.door.or(other.door),
            seat: self.seat.or(other.seat),
        }
    }
}

fn names_of(node: &Node) -> impl Iterator<Item = &str> {
    [node.name.as_str()].into_iter().chain(node.mesh_name.as_deref())
}

/// One for each patch: from its node, else its material, else the nearest node above it that says anything.
pub(super) fn labels(contents: &Contents) -> Vec<Label> {
    let materials: Vec<Label> = contents.materials.keys().map(|name| Label::of(name, None)).collect();
    let label_of = |(index, node): (usize, &Node)| {
        let marked = Label { is_collision: node.is_collider, ..Label::default() };
        names_of(node).map(|name| Label::of(name, Some(index))).fold(marked, Label::or)
    };
    let own: Vec<Label> = contents.nodes.iter().enumerate().map(label_of).collect();
    let mut inherited: Vec<Label> = Vec::new();
    for (node, own) in contents.nodes.iter().zip(&own) {
        inherited.push(node.parent.map_or(*own, |parent| own.or(inherited[parent])));
    }
    let label = |node: usize, material: Label| match material.sense {
        Some(Sense::Caliper) => material.or(inherited[node]),
        _ => own[node].or(material).or(inherited[node]),
    };
    // A game may hang the whole model from its collision shape, and a frame and a wiper from a window.
    let label = |node: usize, material: Label| {
        let Label { is_glass, is_collision, .. } = own[node].or(material);
        Label { is_glass, is_collision, ..label(node, material) }
    };
    contents.patches.iter().map(|patch| label(patch.node, materials[patch.material])).collect()
}

/// In any case, with `*` for any text.
pub(super) fn matches(pattern: &str, name: &str) -> bool {
    let (pattern, name) = (pattern.trim().to_lowercase(), name.trim().to_lowercase());
    let Some((start, after)) = pattern.split_once('*') else { return pattern == name };
    let (middle, end) = after.rsplit_once('*').unwrap_or(("", after));
    let inside = name.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
    inside.and_then(|inside| middle.split('*').try_fold(inside, |rest, part| Some(rest.split_once(part)?.1))).is_some()
}

/// For each patch, whether one of `names` means its material, its node or a node above it.
pub(super) fn chosen(contents: &Contents, names: &Names) -> Result<Vec<bool>> {
    let (mut chosen, mut faults) = (vec![false; contents.patches.len()], Diagnostics::default());
    for name in &names.0 {
        let mut nodes: Vec<bool> = Vec::new();
        for node in &contents.nodes {
            nodes.push(node.parent.is_some_and(|parent| nodes[parent]) || names_of(node).any(|own| matches(name, own)));
        }
        // A node and a material that have no names may have one number, which then means the node.
        let is_node = name.starts_with('#') && nodes.contains(&true);
        let materials: Vec<bool> = contents.materials.keys().map(|it| !is_node && matches(name, it)).collect();
        if !materials.contains(&true) && !nodes.contains(&true) {
            let known = contents.nodes.iter().map(|node| &node.name).chain(contents.materials.keys());
            let error = Diagnostic::unknown(&name.span, "node or material", name, known.map(String::as_str));
            faults.push(error.hint("`paddock map inspect FILE` lists them"));
        }
        for (chosen, patch) in chosen.iter_mut().zip(&contents.patches) {
            *chosen |= nodes[patch.node] || materials[patch.material];
        }
    }
    faults.or_ok(chosen)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_in_any_style() {
        for (name, sense, end) in [
            ("FLWheel", Some(Sense::Wheel), Some(1.0)),
            ("tire.RR.001", Some(Sense::Wheel), Some(-1.0)),
            ("Supra_WH", Some(Sense::Wheel), None),
            ("steeringwheel", Some(Sense::SteeringWheel), None),
            ("Wheel_FL_Calliper_0", Some(Sense::Caliper), Some(1.0)),
            ("trim_entire_hatchback", None, None),
            ("RearViewMirror", Some(Sense::Mirror), None),
        ] {
            let label = Label::of(name, None);
            assert_eq!((label.sense, label.end), (sense, end), "{name}");
        }
    }

    #[test]
    fn a_star_stands_for_any_text() {
        assert!(matches("*_wh", "Rim_WH") && matches("a*b*c", "a-b-c") && matches("Tyre", "tyre"));
        assert!(!matches("ab*bc", "abc") && !matches("a*x*c", "a-b-c") && !matches("tyre", "tyres"));
    }
}
