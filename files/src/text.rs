//! Bytes to text, for every file that a person may have saved.
//!
//! A file is UTF-8 unless a byte order mark says that it is UTF-16. Nothing is guessed. A stray byte, one that is not
//! of the file's encoding, becomes [`STRAY`]. A reader lets that pass in what it does not use, such as a comment, and
//! anywhere else refuses it with [`STRAY_CAUSE`] and [`STRAY_FIX`].

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

pub const STRAY: char = char::REPLACEMENT_CHARACTER;
pub const STRAY_CAUSE: &str = "a byte that is not UTF-8";
pub const STRAY_FIX: &str = "save the file as UTF-8";

pub struct Decoded<'a> {
    /// Without the byte order mark.
    pub text: Cow<'a, str>,
    /// If not, any [`STRAY`] in the text is a character that the file really holds.
    pub has_strays: bool,
}

pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    decode_declared(bytes, None)
}

/// For a format that names its own encoding, as XML does. A byte order mark overrules the label.
pub fn decode_declared<'a>(bytes: &'a [u8], label: Option<&[u8]>) -> Decoded<'a> {
    // A label that could be read as ASCII is in no UTF-16 file, whatever it says.
    let declared = label.and_then(Encoding::for_label).map_or(UTF_8, Encoding::output_encoding);
    let (text, _, has_strays) = declared.decode(bytes);
    Decoded { text, has_strays }
}

impl<'a> Decoded<'a> {
    /// The text of a format that has no comments, such as JSON. The error gives the place of the first stray byte.
    pub fn whole(self) -> Result<Cow<'a, str>, String> {
        let Some((before, _)) = self.text.split_once(STRAY).filter(|_| self.has_strays) else { return Ok(self.text) };
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|letter| *letter != '\n').count() + 1;
        Err(format!("line {line}, column {column} has {STRAY_CAUSE}"))
    }
}

/// Replaces `range` of the text that `bytes` [`decode`] to, in their own encoding. Every other byte stays as it is,
/// stray or not.
pub fn splice(bytes: &mut Vec<u8>, range: Range<usize>, new: &str) {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let (ends, new): ([usize; 2], Vec<u8>) = if encoding == UTF_8 {
        ([range.start, range.end].map(|at| utf8_offset(&bytes[mark..], at)), new.into())
    } else {
        let text = decode(bytes).text;
        let in_order = if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
        // A file that was cut short ends in half a unit, which must stay last.
        let offset = |at: usize| 2 * text[..at].encode_utf16().count().min((bytes.len() - mark) / 2);
        ([range.start, range.end].map(offset), new.encode_utf16().flat_map(in_order).collect())
    };
    bytes.splice(mark + ends[0]..mark + ends[1], new);
}

/// Where in `bytes` the byte `at` of their text came from.
fn utf8_offset(bytes: &[u8], mut at: usize) -> usize {
    let mut passed = 0;
    for chunk in bytes.utf8_chunks() {
        if at <= chunk.valid().len() {
            break;
        }
        at -= chunk.valid().len() + STRAY.len_utf8();
        passed += chunk.valid().len() + chunk.invalid().len();
    }
    passed + at
}

#[cfg(test)]
mod tests {
    use super::*;

    fn utf16(text: &str, in_order: fn(u16) -> [u8; 2]) -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(in_order).collect()
    }

    #[test]
    fn a_byte_order_mark_decides_and_a_label_comes_second() {
        let text = "côté 🏁";
        for bytes in [format!("\u{feff}{text}").into(), utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)] {
            assert_eq!(decode(&bytes).whole().unwrap(), text);
            assert_eq!(decode_declared(&bytes, Some(b"ISO-8859-1")).text, text);
        }
        assert_eq!(decode_declared(b"c\xf4t\xe9", Some(b"ISO-8859-1")).text, "côté");
        assert_eq!(decode_declared(text.as_bytes(), Some(b"utf-16")).text, text);
    }

    #[test]
    fn a_stray_byte_has_a_place_and_a_real_replacement_character_is_none() {
        assert_eq!(decode(b"a\n\xc3\xa9 \xe9").whole().unwrap_err(), "line 2, column 3 has a byte that is not UTF-8");
        assert_eq!(decode("\u{fffd}".as_bytes()).whole().unwrap(), "\u{fffd}");
    }

    #[test]
    fn a_splice_changes_its_range_and_no_other_byte() {
        let around = |middle: &str| {
            let lone_surrogate = [utf16("🏁", u16::to_le_bytes), vec![0, 0xd8]].concat();
            [
                [b"\xef\xbb\xbf\xe9\xf0\x9f\x8f \xc3\xa9\xb0", middle.as_bytes(), b"\xf4 "].concat(),
                [&lone_surrogate, &utf16(middle, u16::to_le_bytes)[2..], b" "].concat(),
                utf16(&format!("é🏁{middle}é"), u16::to_be_bytes),
            ]
        };
        for (mut bytes, expected) in around("old").into_iter().zip(around("nouvé")) {
            let start = decode(&bytes).text.find("old").unwrap();
            splice(&mut bytes, start..start + 3, "nouvé");
            assert_eq!(bytes, expected);
        }
    }
}
