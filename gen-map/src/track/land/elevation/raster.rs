//! A grid of heights, cut down to the land round a road.

use glam::{DAffine2, DVec2, I64Vec2};

use super::projection::Projection;
use crate::track::import::Frame;
use crate::track::survey::{Fault, extents};

/// Of the heights that are kept of one file. A finer file is thinned.
const MOST_KEPT: f64 = 16e6;
/// Of all the files together.
const MOST_IN_ALL: usize = 200_000_000;
/// Metres above the sea. Anything else marks a void, as -32768 and -9999 do.
const ON_EARTH: std::ops::Range<f32> = -9000.0..9000.0;

/// Where a file's grid is.
#[derive(Clone, Copy)]
pub(super) struct Placing {
    pub(super) projection: Projection,
    /// From projected coordinates to a column and a row. The middle of the first pixel is at zero.
    pub(super) to_pixel: DAffine2,
    pub(super) size: I64Vec2,
}

impl Placing {
    fn pixel(&self, place: DVec2) -> DVec2 {
        self.to_pixel.transform_point2(self.projection.apply(place))
    }
}

/// The land that is wanted.
pub(super) struct Window {
    /// Longitudes and latitudes all over it. The middle one is its middle.
    places: Vec<DVec2>,
    /// A step of a metre east and of a metre north there, in degrees.
    metre: DVec2,
    kept: usize,
    /// How many files there have been, and how many metres the nearest is from the middle.
    sources: (usize, f64),
}

impl Window {
    pub(super) fn new(frame: Frame, min: DVec2, max: DVec2) -> Self {
        let share = |nth: u8| DVec2::new((nth % 5).into(), (nth / 5).into()) / 4.0;
        let places: Vec<DVec2> = (0..25).map(|nth| frame.source(min + (max - min) * share(nth))).collect();
        let metre = frame.source(min.midpoint(max) + frame.scale) - places[12];
        Self { places, metre, kept: 0, sources: (0, f64::INFINITY) }
    }

    /// For a message that the files do not cover the road.
    pub(super) fn described_sources(&self) -> String {
        match self.sources {
            (1, away) if away.is_finite() && away > 5e3 => {
                format!(": the file is of somewhere {:.0} km away", away / 1e3)
            }
            (1, _) => String::new(),
            (count, _) => format!(", in any of the {count} files"),
        }
    }

    /// An empty raster for the part of a file that is in the window, if any is.
    pub(super) fn cut(&mut self, placing: Placing) -> Result<Option<Raster>, Fault> {
        let (middle, last) = (placing.pixel(self.places[12]), (placing.size - 1).as_dvec2());
        let pixels_in = |way: DVec2| placing.pixel(self.places[12] + self.metre * way).distance(middle);
        let resolution = 1.0 / pixels_in(DVec2::X).min(pixels_in(DVec2::Y));
        self.sources =
            (self.sources.0 + 1, self.sources.1.min(middle.clamp(DVec2::ZERO, last).distance(middle) * resolution));
        let (min, max) = extents(self.places.iter().map(|place| placing.pixel(*place)));
        let (min, max) = ((min.floor() - 2.0).max(DVec2::ZERO), (max.ceil() + 2.0).min(last));
        if !resolution.is_normal() || !min.cmple(max).all() {
            return Ok(None);
        }
        let stride = ((max - min + 1.0).element_product() / MOST_KEPT).sqrt().ceil() as i64;
        let (first, size) = (min.as_i64vec2(), (max - min).as_i64vec2() / stride + 1);
        self.kept += size.element_product() as usize;
        if self.kept > MOST_IN_ALL {
            return Err(Fault::new(format!(
                "the files have more than the limit of {MOST_IN_ALL} heights round the road"
            ))
            .hint("use coarser ones"));
        }
        let heights = vec![f32::NAN; size.element_product() as usize];
        Ok(Some(Raster {
            placing,
            first,
            stride,
            size,
            heights,
            voids: Vec::new(),
            resolution: resolution * stride as f64,
        }))
    }
}

pub(super) struct Raster {
    placing: Placing,
    /// The file's column and row of the first height, and its pixels from each height to the next.
    first: I64Vec2,
    stride: i64,
    size: I64Vec2,
    /// By rows. A void is not a number, until it is filled.
    heights: Vec<f32>,
    /// Where they were, once they have been filled.
    voids: Vec<bool>,
    /// Metres between heights.
    pub(super) resolution: f64,
}

impl Raster {
    /// The file's first and last pixel that it has.
    pub(super) fn span(&self) -> [I64Vec2; 2] {
        [self.first, self.first + (self.size - 1) * self.stride]
    }

    /// Takes its heights from a block of the file that starts at the pixel `corner`. `height` is given an index by rows.
    pub(super) fn take(&mut self, corner: I64Vec2, size: I64Vec2, height: impl Fn(usize) -> Option<f32>) {
        let from = ((corner - self.first + self.stride - 1) / self.stride).max(I64Vec2::ZERO);
        let to = ((corner + size - self.first + self.stride - 1) / self.stride).min(self.size);
        for (x, y) in (from.y..to.y).flat_map(|y| (from.x..to.x).map(move |x| (x, y))) {
            let pixel = self.first + I64Vec2::new(x, y) * self.stride - corner;
            let found = height((pixel.y * size.x + pixel.x) as usize).filter(|height| ON_EARTH.contains(height));
            self.heights[(y * self.size.x + x) as usize] = found.unwrap_or(f32::NAN);
        }
    }

    fn cell(&self, place: DVec2) -> DVec2 {
        (self.placing.pixel(place) - self.first.as_dvec2()) / self.stride as f64
    }

    fn index(&self, cell: I64Vec2) -> usize {
        let cell = cell.clamp(I64Vec2::ZERO, self.size - 1);
        (cell.y * self.size.x + cell.x) as usize
    }

    /// Metres from a longitude and latitude to its edge, or zero within that.
    pub(super) fn beyond(&self, place: DVec2) -> f64 {
        let cell = self.cell(place);
        cell.clamp(DVec2::splat(-0.501), self.size.as_dvec2() - 0.499).distance(cell) * self.resolution
    }

    /// Whether the file has a height there.
    pub(super) fn has(&self, place: DVec2) -> bool {
        let is_void = |index: usize| self.voids.get(index).copied().unwrap_or(self.heights[index].is_nan());
        self.beyond(place) == 0.0 && !is_void(self.index(self.cell(place).round().as_i64vec2()))
    }

    /// By Catmull-Rom's cubic, so that the grid's lines do not show as creases.
    pub(super) fn at(&self, place: DVec2) -> f64 {
        let cell = self.cell(place).max(DVec2::ZERO).min((self.size - 1).as_dvec2());
        let (corner, share) = (cell.floor().as_i64vec2(), cell - cell.floor());
        let cubic = |[a, b, c, d]: [f64; 4], t: f64| {
            b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
        };
        let row = |y: i64| [-1, 0, 1, 2].map(|x| f64::from(self.heights[self.index(corner + I64Vec2::new(x, y))]));
        cubic([-1, 0, 1, 2].map(|y| cubic(row(y), share.x)), share.y)
    }

    /// Returns whether it has any height to fill them from.
    pub(super) fn fill_voids(&mut self) -> bool {
        self.voids = self.heights.iter().map(|height| height.is_nan()).collect();
        fill(&mut self.heights, self.size.x as usize);
        !self.heights[0].is_nan()
    }
}

/// Solves Laplace's equation in the voids, roughly: they are filled from a grid of half the size, and then relaxed.
fn fill(heights: &mut [f32], width: usize) {
    const SWEEPS: usize = 12;
    let voids: Vec<usize> = (0..heights.len()).filter(|index| heights[*index].is_nan()).collect();
    if voids.is_empty() || voids.len() == heights.len() {
        return;
    }
    let (rows, half_width) = (heights.len() / width, width.div_ceil(2));
    let parent = |index: usize| index / width / 2 * half_width + index % width / 2;
    let mut sums = vec![(0.0, 0.0_f32); half_width * rows.div_ceil(2)];
    for (index, height) in heights.iter().enumerate().filter(|(_, height)| !height.is_nan()) {
        sums[parent(index)] = (sums[parent(index)].0 + height, sums[parent(index)].1 + 1.0);
    }
    let mut coarse: Vec<f32> = sums.into_iter().map(|(sum, count)| sum / count).collect();
    fill(&mut coarse, half_width);
    voids.iter().for_each(|&index| heights[index] = coarse[parent(index)]);
    for &index in (0..SWEEPS).flat_map(|_| &voids) {
        let (x, y) = (index % width, index / width);
        let around = [
            (x.saturating_sub(1), y),
            ((x + 1).min(width - 1), y),
            (x, y.saturating_sub(1)),
            (x, (y + 1).min(rows - 1)),
        ];
        heights[index] = around.map(|(x, y)| heights[y * width + x]).iter().sum::<f32>() / 4.0;
    }
}
