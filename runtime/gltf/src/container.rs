//! The binary container, GLB: section 4.4 of the glTF 2.0 specification.

use crate::Fault;

pub const MAGIC: &[u8; 4] = b"glTF";
const HEADER: usize = 12;

/// The JSON chunk, and the binary one if there is one. Chunks of other types are passed over, as the format asks.
pub fn split(glb: &[u8]) -> Result<(&[u8], Option<&[u8]>), Fault> {
    let cut_short = || Fault::new("it is cut short", "export or download it again");
    let word = |bytes: &[u8], at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    if !glb.starts_with(MAGIC) {
        return Err(Fault::new("it is not a binary glTF (.glb) file", "export it as one"));
    }
    let version = word(glb, 4).ok_or_else(cut_short)?;
    if version != 2 {
        return Err(Fault::new(format!("it is glTF {version}, not 2"), "export it as glTF 2.0"));
    }
    let mut rest = word(glb, 8).and_then(|length| glb.get(HEADER..length)).ok_or_else(cut_short)?;
    let (mut json, mut bin) = (None, None);
    while bin.is_none() && rest.len() >= 8 {
        let (data, after) = word(rest, 0).and_then(|size| rest[8..].split_at_checked(size)).ok_or_else(cut_short)?;
        match &rest[4..8] {
            b"JSON" => json = json.or(Some(data)),
            b"BIN\0" => bin = Some(data),
            _ => {}
        }
        rest = after;
    }
    Ok((json.ok_or_else(|| Fault::damaged("it has no JSON chunk"))?, bin))
}

/// The two chunks as one file.
pub fn join(json: &[u8], bin: &[u8]) -> Vec<u8> {
    let chunks = [(b"JSON", json, b' '), (b"BIN\0", bin, 0)];
    let chunks = || chunks.iter().filter(|(_, data, _)| !data.is_empty());
    let length = HEADER + chunks().map(|(_, data, _)| 8 + data.len().next_multiple_of(4)).sum::<usize>();
    let mut file = Vec::with_capacity(length);
    file.extend([*MAGIC, 2_u32.to_le_bytes(), (length as u32).to_le_bytes()].as_flattened());
    for (kind, data, padding) in chunks() {
        file.extend([(data.len().next_multiple_of(4) as u32).to_le_bytes(), **kind].as_flattened());
        file.extend_from_slice(data);
        file.resize(file.len().next_multiple_of(4), *padding);
    }
    file
}
