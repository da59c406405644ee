//! Reads accessors of any component type, strided, quantised or sparse, with every bound checked.

use serde::Deserialize;

use crate::{Document, Fault};

/// It bounds the memory that an accessor with no data behind it can ask for.
const MOST_UNBACKED: usize = 1 << 24;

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
    indices: Run,
    values: Run,
}

/// Where some items start.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Run {
    buffer_view: usize,
    #[serde(default)]
    byte_offset: usize,
    component_type: Option<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct View {
    buffer: usize,
    #[serde(default)]
    byte_offset: usize,
    byte_length: usize,
    byte_stride: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn of(code: u32) -> Option<Self> {
        let all = [Self::I8, Self::U8, Self::I16, Self::U16, Self::U32, Self::F32];
        Some(all[[5120, 5121, 5122, 5123, 5125, 5126].iter().position(|known| *known == code)?])
    }

    fn size(self) -> usize {
        [1, 1, 2, 2, 4, 4][self as usize]
    }

    #[inline]
    fn unsigned(self, bytes: &[u8]) -> u32 {
        match self.size() {
            1 => bytes[0].into(),
            2 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            _ => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]),
        }
    }

    /// By the table in section 3.11 of the specification.
    #[inline]
    fn float(self, bytes: &[u8], normalized: bool) -> f32 {
        let bits = self.unsigned(bytes);
        let (value, greatest) = match self {
            Self::F32 => return f32::from_bits(bits),
            Self::I8 => (f32::from(bits as i8), 127.0),
            Self::I16 => (f32::from(bits as i16), 32767.0),
            Self::U8 => (bits as f32, 255.0),
            Self::U16 => (bits as f32, 65535.0),
            Self::U32 => (bits as f32, u32::MAX as f32),
        };
        if normalized { (value / greatest).max(-1.0) } else { value }
    }
}

impl Document {
    pub fn view_bytes(&self, index: usize) -> Result<&[u8], Fault> {
        let view: View = self.get("bufferViews", index)?;
        let bytes = self.bin.get(view.byte_offset..).and_then(|rest| rest.get(..view.byte_length));
        let bytes = bytes.filter(|_| view.buffer == 0);
        bytes.ok_or_else(|| Fault::damaged(format!("bufferViews[{index}] runs past its buffer")))
    }

    /// How many items an accessor says that it has.
    pub fn count(&self, accessor: usize) -> Result<usize, Fault> {
        Ok(self.get::<Accessor>("accessors", accessor)?.count)
    }

    /// Items of `N` components. A colour may lack its alpha, which is then 1.
    pub fn floats<const N: usize>(&self, index: usize) -> Result<Vec<[f32; N]>, Fault> {
        let accessor: Accessor = self.get("accessors", index)?;
        self.items(index, &accessor, [0.0, 1.0], |component, bytes| component.float(bytes, accessor.normalized))
    }

    pub fn indices(&self, index: usize) -> Result<Vec<u32>, Fault> {
        let accessor: Accessor = self.get("accessors", index)?;
        if !matches!(Component::of(accessor.component_type), Some(Component::U8 | Component::U16 | Component::U32)) {
            return Err(Fault::damaged(format!("accessors[{index}] has the wrong type")));
        }
        Ok(self.items::<u32, 1>(index, &accessor, [0, 0], Component::unsigned)?.into_flattened())
    }

    fn items<T: Copy, const N: usize>(
        &self,
        index: usize,
        accessor: &Accessor,
        [zero, absent]: [T; 2],
        decode: impl Fn(Component, &[u8]) -> T,
    ) -> Result<Vec<[T; N]>, Fault> {
        let damaged = |cause: &str| Fault::damaged(format!("accessors[{index}] {cause}"));
        let widths = [("SCALAR", 1), ("VEC2", 2), ("VEC3", 3), ("VEC4", 4), ("MAT4", 16)];
        let width = widths.iter().find(|(name, _)| *name == accessor.r#type).map_or(0, |(_, width)| *width);
        if width != N && (width, N) != (3, 4) {
            return Err(damaged("has the wrong type"));
        }
        let chunks = |run: &Run, code: u32, count: usize, width: usize| {
            let component = Component::of(code).ok_or_else(|| damaged("has an unknown component type"))?;
            let size = component.size() * width;
            let stride = self.get::<View>("bufferViews", run.buffer_view)?.byte_stride.unwrap_or(0).max(size);
            let bytes = self.view_bytes(run.buffer_view)?.get(run.byte_offset..).unwrap_or_default();
            let end = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
            let bytes = bytes.get(..end).ok_or_else(|| damaged("runs past its buffer view"))?;
            Ok::<_, Fault>((component, bytes.chunks(stride)))
        };
        let read = |run: &Run, count: usize| {
            let (component, items) = chunks(run, accessor.component_type, count, width)?;
            let item = |bytes: &[u8]| {
                let value = |at: usize| decode(component, &bytes[at * component.size()..]);
                std::array::from_fn(|at| if at < width { value(at) } else { absent })
            };
            Ok::<Vec<[T; N]>, Fault>(items.map(item).collect())
        };
        let mut items = match accessor.buffer_view {
            Some(buffer_view) => {
                read(&Run { buffer_view, byte_offset: accessor.byte_offset, component_type: None }, accessor.count)?
            }
            None if accessor.count > MOST_UNBACKED / N => {
                return Err(Fault::too_large("items in one accessor", MOST_UNBACKED / N));
            }
            None => vec![std::array::from_fn(|at| if at < width { zero } else { absent }); accessor.count],
        };
        if let Some(Sparse { count, indices, values }) = &accessor.sparse {
            let (component, places) = chunks(indices, indices.component_type.unwrap_or(0), *count, 1)?;
            for (place, value) in places.zip(read(values, *count)?) {
                let item = items.get_mut(component.unsigned(place) as usize);
                *item.ok_or_else(|| damaged("has a sparse index past its end"))? = value;
            }
        }
        Ok(items)
    }
}
