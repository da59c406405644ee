//! A review as a comment on a pull request.

use super::Review;
use super::fact::on_one_line;

/// GitHub refuses a comment of more than 65,536 characters, and a workflow adds a line or two of its own.
const LONGEST: usize = 60_000;

pub(super) fn comment(review: &Review) -> String {
    let mut text = format!("### {} from {}\n", review.headline(), literal(&review.old));
    review.notes.iter().for_each(|note| text += &format!("\n> Note: {}\n", literal(note)));
    for (told, change) in review.changes.iter().enumerate() {
        let names: Vec<String> = change.names.iter().map(|name| code(name)).collect();
        let facts: String = change.summary().iter().map(|fact| format!("- {}\n", fact.phrase(literal, "→"))).collect();
        let section = format!("\n**{}** ({})\n\n{facts}", names.join(", "), change.kind);
        if text.len() + section.len() > LONGEST {
            return text + &format!("\n{} more changes do not fit here.\n", review.changes.len() - told);
        }
        text += &section;
    }
    text
}

/// Text that shows as itself. Backslashes would not do, as GitHub finds mentions, links and emoji after it has read
/// them; it leaves code alone.
fn literal(text: &str) -> String {
    let is_plain = |word: &str| {
        let digits = word.strip_prefix('-').unwrap_or(word).trim_end_matches('%');
        let is_number = digits.starts_with(|first: char| first.is_ascii_digit())
            && !digits.ends_with('.')
            && digits.parse::<f64>().is_ok();
        let letters = word.trim_end_matches([',', ':']);
        is_number
            || (letters.starts_with(char::is_alphabetic)
                && letters.chars().all(|letter| letter.is_alphanumeric() || "'/".contains(letter)))
    };
    if text.split(' ').all(is_plain) { text.to_owned() } else { code(text) }
}

/// CommonMark 6.1: a code span ends at a run of backticks as long as the one that began it, and loses one space at
/// each end.
fn code(text: &str) -> String {
    let text = on_one_line(text);
    let longest_run = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let (fence, pad) = ("`".repeat(longest_run + 1), if longest_run > 0 || text.is_empty() { " " } else { "" });
    format!("{fence}{pad}{text}{pad}{fence}")
}

#[test]
fn only_words_and_numbers_are_left_outside_code() {
    for plain in ["driver's headroom", "-4.5 dB", "289 km/h", "7%", "14 parts moved"] {
        assert_eq!(literal(plain), plain);
    }
    for marked in
        ["@team", "#12", "<b>", "[a](b)", "*a*", "www.example.com", ":tada:", "1. one", "- item", "a_b_", "&amp;"]
    {
        assert_eq!(literal(marked), format!("`{marked}`"));
    }
    assert_eq!(literal("a ``b\n# c`"), "``` a ``b\\n# c` ```");
}
