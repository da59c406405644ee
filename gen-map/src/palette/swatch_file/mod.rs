//! Lists of colours as paint programs save them. Those that are text are read here: GIMP's `.gpl`, JASC's `.pal`,
//! Paint.NET's `.txt`, and `.hex` with one `rrggbb` a line.

mod ase;
mod png;

use paddock_files::text::{Decoded, STRAY, STRAY_CAUSE, STRAY_FIX, decode};

/// More than any palette editor offers, and it keeps the review files short.
const MOST_COLOURS: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Gpl,
    Hex,
    Pal,
    PaintNet,
    Ase,
    Png,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Swatch {
    /// In lower case, with `_` between words. Editors call a colour "Untitled" or by its digits for want of one.
    pub name: Option<String>,
    pub srgb: [u8; 3],
}

impl Format {
    pub(super) fn of(path: &str) -> Option<Self> {
        match path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "gpl" => Some(Self::Gpl),
            "hex" => Some(Self::Hex),
            "pal" => Some(Self::Pal),
            "txt" => Some(Self::PaintNet),
            "ase" => Some(Self::Ase),
            "png" => Some(Self::Png),
            _ => None,
        }
    }
}

/// Every colour of the file, in order. The error gives the line and the cause.
pub(super) fn parse(bytes: &[u8], format: Format) -> Result<Vec<Swatch>, String> {
    let swatches = match format {
        Format::Ase => ase::parse(bytes),
        Format::Png => png::parse(bytes),
        _ => parse_text(bytes, format),
    }?;
    match swatches.len() {
        0 => Err("it has no colours".to_owned()),
        count if count > MOST_COLOURS => Err(format!("it has over {MOST_COLOURS} colours")),
        _ => Ok(swatches),
    }
}

/// Like the others, it stops one colour past the limit.
fn parse_text(bytes: &[u8], format: Format) -> Result<Vec<Swatch>, String> {
    let Decoded { text, has_strays } = decode(bytes);
    if text.contains('\0') {
        return Err("it is not text: export the colours as `.gpl`, `.hex` or JASC `.pal`".to_owned());
    }
    let text = text.replace("\r\n", "\n");
    let mut lines = (1..).zip(text.split(['\n', '\r']).map(str::trim)).filter(|(_, line)| !line.is_empty());
    let promised = (format == Format::Pal).then(|| pal_header(lines.by_ref().map(|(_, line)| line))).transpose()?;
    let mut swatches = Vec::new();
    for (number, line) in lines {
        let fault = |cause: &str| format!("line {number} (`{}`) {cause}", line.chars().take(40).collect::<String>());
        let read = match format {
            Format::Hex => hex_line,
            Format::PaintNet => paint_net_line,
            _ => gpl_line,
        };
        let swatch = match line.split_once(STRAY).filter(|_| has_strays) {
            None => read(line).map_err(fault)?,
            Some(_) if read(line) == Ok(None) => None,
            // What follows a colour is its name, but one that starts as a comment does can be done without.
            Some((before, _)) => {
                let comment = [" #", "\t#", ";", "//"].iter().filter_map(|mark| before.find(mark)).min();
                let colour = comment.and_then(|at| read(before[..at].trim_end()).ok());
                colour.ok_or_else(|| fault(&format!("has {STRAY_CAUSE}: {STRAY_FIX}")))?
            }
        };
        swatches.extend(swatch);
        if swatches.len() > MOST_COLOURS {
            return Ok(swatches);
        }
    }
    match (swatches.len(), promised) {
        (found @ 1.., Some(count)) if found != count => {
            Err(format!("its header says {count} colours, and it has {found}"))
        }
        _ => Ok(swatches),
    }
}

/// Takes the signature, the version and the number of colours, and gives the last. Its colours are as a `.gpl`'s.
fn pal_header<'a>(lines: impl Iterator<Item = &'a str>) -> Result<usize, &'static str> {
    let mut lines = lines.filter(|line| !line.starts_with('#'));
    let is_jasc = lines.next().is_some_and(|line| line.eq_ignore_ascii_case("JASC-PAL"));
    let count = lines.nth(1).and_then(|line| line.parse().ok()).filter(|_| is_jasc);
    count.ok_or("it should start with three lines: `JASC-PAL`, `0100` and the number of colours")
}

fn gpl_line(line: &str) -> Result<Option<Swatch>, &'static str> {
    let lower = line.to_lowercase();
    if ["#", "gimp palette", "name:", "columns:", "channels:"].iter().any(|header| lower.starts_with(header)) {
        return Ok(None);
    }
    let mut words = lower.split_whitespace().peekable();
    let mut channel = || words.next().and_then(|word| word.parse::<u8>().ok());
    let (Some(red), Some(green), Some(blue)) = (channel(), channel(), channel()) else {
        return Err("should be red, green and blue as whole numbers from 0 to 255, then a name or nothing");
    };
    // Aseprite writes an alpha after the three, and a name that is only a number would clash with a position.
    words.next_if(|word| word.parse::<u32>().is_ok());
    Ok(Some(named([red, green, blue], &words.collect::<Vec<_>>().join(" "))))
}

fn hex_line(line: &str) -> Result<Option<Swatch>, &'static str> {
    let lower = line.to_lowercase();
    let (first, rest) = lower.split_once(char::is_whitespace).unwrap_or((&lower, ""));
    let digits = first.trim_start_matches('#').trim_start_matches("0x");
    let is_hex = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    match (u32::from_str_radix(digits, 16), digits.len()) {
        (Ok(value), 6) if is_hex => {
            let [_, red, green, blue] = value.to_be_bytes();
            Ok(Some(named([red, green, blue], rest)))
        }
        (_, 8) if is_hex => Err("has eight digits, and programs differ on whether alpha comes first or last: keep six"),
        _ if !is_hex && ["#", ";", "//"].iter().any(|mark| line.starts_with(mark)) && !looks_mistyped(first) => {
            Ok(None)
        }
        _ => Err("should be one colour of six hex digits, such as `fb6b1d`"),
    }
}

/// Its colours are `AARRGGBB`, and a comment starts with `;` anywhere.
fn paint_net_line(line: &str) -> Result<Option<Swatch>, &'static str> {
    let digits = line.split(';').next().unwrap_or_default().trim();
    let has_alpha = digits.len() == 8 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    match digits {
        "" => Ok(None),
        _ if has_alpha => hex_line(&digits[2..]),
        _ => hex_line(digits).map_err(|_| "should be one colour as Paint.NET writes it, such as `FFFB6B1D`"),
    }
}

/// Whether a word that starts with `#` is likelier a colour with a slip in it than a comment.
fn looks_mistyped(word: &str) -> bool {
    word.len() == 7 && word.starts_with('#') && word.bytes().filter(u8::is_ascii_hexdigit).count() == 5
}

fn named(srgb: [u8; 3], label: &str) -> Swatch {
    let name = key(label);
    let [red, green, blue] = srgb;
    let is_placeholder = ["", "untitled", &format!("{red:02x}{green:02x}{blue:02x}")].contains(&name.as_str());
    Swatch { name: (!is_placeholder).then_some(name), srgb }
}

/// A colour's name as a recipe spells it.
pub(super) fn key(label: &str) -> String {
    let words = label.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, format: Format) -> Vec<(Option<String>, [u8; 3])> {
        parse(text.as_bytes(), format).unwrap().into_iter().map(|swatch| (swatch.name, swatch.srgb)).collect()
    }

    #[test]
    fn a_gpl_file_reads_the_same_however_it_was_saved() {
        let expected = [(Some("dark_blue".to_owned()), [29, 43, 83]), (None, [0, 0, 0])];
        for text in [
            "GIMP Palette\nName: Two\nColumns: 2\n#\n 29  43  83\tdark_blue\n  0   0   0\tUntitled\n",
            "\u{feff}gimp palette\r\n\r\n29\t43\t83\tDark Blue\r\n0 0 0",
            "29 43 83 dark-blue\r0 0 0 #000000\r",
            "GIMP Palette\nChannels: RGBA\n29 43 83 255 Dark blue\n0 0 0 255 Untitled\n",
        ] {
            assert_eq!(read(text, Format::Gpl), expected, "{text:?}");
        }
    }

    #[test]
    fn a_hex_file_reads_the_same_however_it_was_saved() {
        for text in ["fb6b1d\n000000\n", "# Sunset\r\n#FB6B1D\r\n\r\n0x000000 "] {
            assert_eq!(read(text, Format::Hex), [(None, [251, 107, 29]), (None, [0, 0, 0])], "{text:?}");
        }
    }

    #[test]
    fn a_pal_file_has_as_many_colours_as_its_header_says() {
        let text = "JASC-PAL\r\n0100\r\n2\r\n0 0 0\r\n200 30 40 255\r\n";
        assert_eq!(read(text, Format::Pal), [(None, [0, 0, 0]), (None, [200, 30, 40])]);
        let refusal = |bytes: &[u8]| parse(bytes, Format::Pal).unwrap_err();
        assert_eq!(refusal(b"JASC-PAL\n0100\n2\n0 0 0\n"), "its header says 2 colours, and it has 1");
        assert!(refusal(b"0 0 0\n1 1 1\n2 2 2\n3 3 3\n").contains("`JASC-PAL`"));
        assert!(refusal(b"RIFF\x10\x04\0\0PAL data").contains("not text"));
    }

    #[test]
    fn a_paint_net_file_has_its_alpha_first() {
        let text = ";paint.net Palette File\r\n;Colors: 2\r\nFFFB6B1D\r\n\r\n80102030 ; half clear\r\n";
        assert_eq!(read(text, Format::PaintNet), [(None, [251, 107, 29]), (None, [16, 32, 48])]);
        assert!(parse(b"FF000000\nFF0000000\n", Format::PaintNet).unwrap_err().starts_with("line 2 "));
    }

    #[test]
    fn a_stray_byte_is_refused_in_a_name_and_harmless_in_a_comment() {
        let names = |bytes: &[u8], format| Ok::<_, String>(parse(bytes, format)?.remove(0).name);
        assert_eq!(names(b"Name: \xe9quipe\n# \xa9\n1 2 3 red # \xe9\n", Format::Gpl), Ok(Some("red".to_owned())));
        assert_eq!(names(b"; \xa9\nff0000 ; \xe9t\xe9\n", Format::Hex), Ok(None));
        let error = names(b"GIMP Palette\n1 2 3 Bleu \xe9t\xe9\n", Format::Gpl).unwrap_err();
        assert!(error.starts_with("line 2 ") && error.contains("not UTF-8"), "{error}");
    }

    #[test]
    fn a_line_that_is_no_colour_is_named_and_never_skipped() {
        for (text, format) in [
            ("0 0 0\n256 0 0\n", Format::Gpl),
            ("0 0 0\n10 20\n", Format::Gpl),
            ("000000\nfb6b1\n", Format::Hex),
            ("000000\n#fb6g1d\n", Format::Hex),
            ("000000\nff102030\n", Format::Hex),
        ] {
            assert!(parse(text.as_bytes(), format).unwrap_err().starts_with("line 2 "), "{text:?}");
        }
    }
}
