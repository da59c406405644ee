//! Text in which git has marked a conflict, as "How conflicts are presented" in git-merge(1) describes.

pub(crate) fn has_conflict(text: &str) -> bool {
    sides(text).iter().any(|side| side != text)
}

/// The text with every conflict settled for our side, and for theirs.
pub(crate) fn sides(text: &str) -> [String; 2] {
    let (mut sides, mut keeps) = ([String::new(), String::new()], [true; 2]);
    for line in text.split_inclusive('\n') {
        match (line.get(..7), keeps) {
            (Some("<<<<<<<"), _) => keeps = [true, false],
            // The common ancestor, in the style `diff3`.
            (Some("|||||||"), [true, false]) => keeps = [false; 2],
            (Some("======="), [_, false]) => keeps = [false, true],
            (Some(">>>>>>>"), [false, true]) => keeps = [true; 2],
            _ => sides.iter_mut().zip(keeps).filter(|(_, keeps)| *keeps).for_each(|(side, _)| side.push_str(line)),
        }
    }
    sides
}
