//! Reads accessors of any component type, strided or sparse, with every bound checked.

use serde::Deserialize;

use super::Document;
use super::schema::View;
use crate::fault::Fault;

/// Far above a game character's indices. It bounds the memory that an accessor with no data can ask for.
const MAX_ITEMS: usize = 1 << 24;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Accessor {
    buffer_view: Option<usize>,
    #[serde(default)]
    byte_offset: usize,
    component_type: u32,
    #[serde(default)]
    normalized: bool,
    count: usize,
    r#type: String,
    sparse: Option<Sparse>,
}

#[derive(Deserialize)]
struct Sparse {
    count: usize,
    indices: Source,
    values: Source,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Source {
    buffer_view: usize,
    #[serde(default)]
    byte_offset: usize,
    component_type: Option<u32>,
}

/// A component's size in bytes, its greatest value, and how to read it.
type Component = (usize, f32, fn(&[u8]) -> f32);

fn component(code: u32) -> Option<Component> {
    Some(match code {
        5120 => (1, 127.0, |bytes| f32::from(bytes[0].cast_signed())),
        5121 => (1, 255.0, |bytes| f32::from(bytes[0])),
        5122 => (2, 32767.0, |bytes| f32::from(i16::from_le_bytes([bytes[0], bytes[1]]))),
        5123 => (2, 65535.0, |bytes| f32::from(u16::from_le_bytes([bytes[0], bytes[1]]))),
        // Exact up to `MAX_ITEMS`, and no index can be greater.
        5125 => (4, 1.0, |bytes| u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]) as f32),
        5126 => (4, 1.0, |bytes| f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])),
        _ => return None,
    })
}

impl Document {
    pub(crate) fn view_bytes(&self, index: usize) -> Result<&[u8], Fault> {
        let view: View = self.get("bufferViews", index)?;
        let bytes = self.bin.get(view.byte_offset..).and_then(|rest| rest.get(..view.byte_length));
        bytes.ok_or_else(|| Fault::damaged(format!("bufferViews[{index}] runs past its buffer")))
    }

    /// The first `N` components of each item. Those that an item lacks are 1, as a colour's alpha is.
    pub(crate) fn floats<const N: usize>(&self, index: usize) -> Result<Vec<[f32; N]>, Fault> {
        let accessor: Accessor = self.get("accessors", index)?;
        let damaged = |cause: &str| Fault::damaged(format!("accessors[{index}] {cause}"));
        let width = match accessor.r#type.as_str() {
            "SCALAR" => 1,
            "VEC2" => 2,
            "VEC3" => 3,
            "VEC4" => 4,
            "MAT4" => 16,
            _ => 0,
        };
        if width != N && (width, N) != (3, 4) {
            return Err(damaged("has the wrong type"));
        }
        if accessor.count > MAX_ITEMS / N.div_ceil(4) {
            return Err(Fault::too_large("items in one accessor", MAX_ITEMS / N.div_ceil(4)));
        }
        let read = |source: &Source, count: usize, width: usize, normalized: bool| {
            let code = source.component_type.unwrap_or(accessor.component_type);
            let (size, greatest, decode) = component(code).ok_or_else(|| damaged("has an unknown component type"))?;
            let stride =
                self.get::<View>("bufferViews", source.buffer_view)?.byte_stride.unwrap_or(0).max(size * width);
            let bytes = self.view_bytes(source.buffer_view)?.get(source.byte_offset..).unwrap_or_default();
            let items = bytes.chunks(stride).filter(|item| item.len() >= size * width).take(count).map(|item| {
                let mut values = [1.0; N];
                for (value, bytes) in values.iter_mut().zip(item.chunks_exact(size).take(width)) {
                    *value = if normalized { (decode(bytes) / greatest).max(-1.0) } else { decode(bytes) };
                }
                values
            });
            let items: Vec<_> = items.collect();
            if items.len() == count { Ok(items) } else { Err(damaged("runs past its buffer view")) }
        };
        let mut items = match accessor.buffer_view {
            Some(buffer_view) => {
                let source = Source { buffer_view, byte_offset: accessor.byte_offset, component_type: None };
                read(&source, accessor.count, width, accessor.normalized)?
            }
            None => vec![[0.0; N]; accessor.count],
        };
        if let Some(sparse) = &accessor.sparse {
            let values = read(&sparse.values, sparse.count, width, accessor.normalized)?;
            for (at, value) in read(&sparse.indices, sparse.count, 1, false)?.into_iter().zip(values) {
                *items.get_mut(at[0] as usize).ok_or_else(|| damaged("has a sparse index past its end"))? = value;
            }
        }
        Ok(items)
    }
}
