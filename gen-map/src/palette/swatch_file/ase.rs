//! Adobe Swatch Exchange: big-endian blocks, each a type, a length and its data.

use super::{MOST_COLOURS, Swatch, named};

const COLOUR_BLOCK: u16 = 1;
/// At the fifth byte of Aseprite's sprites, which have the same extension.
const ASEPRITE: [u8; 2] = [0xe0, 0xa5];

fn take<const N: usize>(rest: &mut &[u8]) -> Option<[u8; N]> {
    rest.split_off(..N)?.try_into().ok()
}

pub(super) fn parse(bytes: &[u8]) -> Result<Vec<Swatch>, String> {
    let Some(mut rest) = bytes.strip_prefix(b"ASEF").and_then(|rest| rest.get(4..)) else {
        return Err(match bytes.get(4..6) == Some(&ASEPRITE) {
            true => "it is an Aseprite sprite, and no Adobe swatch file: save its palette as `.gpl`".to_owned(),
            false => "it does not start with `ASEF`, as an Adobe swatch file does".to_owned(),
        });
    };
    let mut swatches = Vec::new();
    for number in 1..=take(&mut rest).map_or(1, u32::from_be_bytes) {
        let mut next = || {
            let (kind, length) = (u16::from_be_bytes(take(&mut rest)?), u32::from_be_bytes(take(&mut rest)?));
            Some((kind, rest.split_off(..length as usize)?))
        };
        let (kind, block) = next().ok_or_else(|| format!("it is cut short, in block {number}"))?;
        if kind == COLOUR_BLOCK {
            swatches.push(colour(block).ok_or_else(|| format!("block {number} is no RGB, CMYK, Lab or grey colour"))?);
        }
        if swatches.len() > MOST_COLOURS {
            break;
        }
    }
    Ok(swatches)
}

fn colour(mut block: &[u8]) -> Option<Swatch> {
    let length = u16::from_be_bytes(take(&mut block)?);
    let name: Vec<u16> = (0..length).map(|_| take(&mut block).map(u16::from_be_bytes)).collect::<Option<_>>()?;
    let model: [u8; 4] = take(&mut block)?;
    let mut value = || take(&mut block).map(f32::from_be_bytes).filter(|value| value.is_finite());
    let rgb = match &model.to_ascii_uppercase()[..] {
        b"RGB " => [value()?, value()?, value()?],
        b"GRAY" => [value()?; 3],
        // The file names no printer's profile, so the inks are taken as ideal.
        b"CMYK" => {
            let (inks, black) = ([value()?, value()?, value()?], value()?);
            inks.map(|ink| (1.0 - ink) * (1.0 - black))
        }
        b"LAB " => from_lab([value()? * 100.0, value()?, value()?]),
        _ => return None,
    };
    let name = String::from_utf16_lossy(&name);
    // Illustrator calls a colour by its numbers, as `R=251 G=107 B=29`, for want of a name.
    let name = if name.contains('=') { "" } else { &name };
    Some(named(rgb.map(|channel| (channel * 255.0).round() as u8), name))
}

/// CIELAB under D50 to sRGB, with the matrix that Lindbloom gives for Bradford's adaptation.
fn from_lab([lightness, a, b]: [f32; 3]) -> [f32; 3] {
    let y = (lightness + 16.0) / 116.0;
    let undo = |value: f32| if value > 6.0 / 29.0 { value * value * value } else { (116.0 * value - 16.0) / 903.3 };
    let xyz = glam::vec3(0.964_22 * undo(y + a / 500.0), undo(y), 0.825_21 * undo(y - b / 200.0));
    let rows =
        [[3.133_856, -1.616_867, -0.490_615], [-0.978_768, 1.916_142, 0.033_454], [0.071_945, -0.228_991, 1.405_243]];
    rows.map(|row| paddock_pipeline::colour::encoded(xyz.dot(row.into()).clamp(0.0, 1.0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn block(kind: u16, name: &str, model: &str, values: &[f32]) -> Vec<u8> {
        let name: Vec<u16> = name.encode_utf16().chain([0]).collect();
        let mut data: Vec<u8> = [name.len() as u16].iter().chain(&name).flat_map(|it| it.to_be_bytes()).collect();
        data.extend(model.bytes().chain(values.iter().flat_map(|it| it.to_be_bytes())).chain([0, 2]));
        [&kind.to_be_bytes()[..], &(data.len() as u32).to_be_bytes(), &data].concat()
    }

    #[test]
    fn every_colour_model_is_read_and_groups_are_passed_over() {
        let blocks = [
            block(0xc001, "Group", "", &[]),
            block(1, "Bleu été", "RGB ", &[0.0, 0.2, 1.0]),
            block(1, "C=0 M=100 Y=100 K=50", "CMYK", &[0.0, 1.0, 1.0, 0.5]),
            block(1, "Red", "LAB ", &[0.5429, 80.81, 69.89]),
            block(1, "", "Gray", &[0.2]),
        ];
        let file = [&b"ASEF\0\x01\0\0\0\0\0\x05"[..], &blocks.concat()].concat();
        let read: Vec<_> = parse(&file).unwrap().into_iter().map(|it| (it.name.unwrap_or_default(), it.srgb)).collect();
        let expected = [("bleu_été", [0, 51, 255]), ("", [128, 0, 0]), ("red", [255, 0, 0]), ("", [51; 3])];
        assert_eq!(read, expected.map(|(name, srgb)| (name.to_owned(), srgb)));
        assert_eq!(parse(&file[..file.len() - 1]).unwrap_err(), "it is cut short, in block 5");
        assert!(parse(b"\0\0\0\0\xe0\xa5").unwrap_err().contains("Aseprite"));
    }
}
