//! Lists of colours as paint programs save them: GIMP's `.gpl`, and `.hex` with one `rrggbb` a line.

/// More than any palette editor offers, and it keeps the review files short.
const MOST_COLOURS: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Gpl,
    Hex,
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
            _ => None,
        }
    }
}

/// Every colour of the file, in order. The error gives the line and the cause.
pub(super) fn parse(bytes: &[u8], format: Format) -> Result<Vec<Swatch>, String> {
    if bytes.contains(&0) {
        return Err("it is not UTF-8 text".to_owned());
    }
    let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
    let mut swatches = Vec::new();
    for (index, line) in text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim).enumerate() {
        let swatch = match format {
            _ if line.is_empty() => Ok(None),
            Format::Gpl => gpl_line(line),
            Format::Hex => hex_line(line),
        };
        let shown = || line.chars().take(40).collect::<String>();
        swatches.extend(swatch.map_err(|cause| format!("line {} (`{}`) {cause}", index + 1, shown()))?);
        if swatches.len() > MOST_COLOURS {
            return Err(format!("it has over {MOST_COLOURS} colours"));
        }
    }
    if swatches.is_empty() { Err("it has no colours".to_owned()) } else { Ok(swatches) }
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
