//! The real heights of the land, from files that say where on Earth they are.

mod geotiff;
mod projection;
mod raster;
#[cfg(test)]
mod tests;
mod tiles;

use glam::DVec2;
use paddock_pipeline::{Diagnostic, Job, Result, Stream};

use self::raster::{Raster, Window};
use crate::track::archive::{Archive, extension};
use crate::track::import::Frame;
use crate::track::spec::Name;
use crate::track::survey::{Fault, Survey, extents};

/// Enough for 40 km by 40 km of the finest Terrarium tiles that are worth having.
const MOST_FILES: usize = 2000;
/// Metres between the places on the road that must have a height.
const CHECK_SPACING: f64 = 25.0;
/// The share of those that may be in a void.
const MOST_VOID: f64 = 0.5;
const READABLE: &str = "heights are read from SRTM .hgt, GeoTIFF and Terrarium PNG files; `gdal_translate IN OUT.tif` converts most others";

pub(in crate::track) struct Elevation {
    /// The finest first.
    rasters: Vec<Raster>,
    frame: Frame,
    /// Metres above the sea of the track's zero, which is the land at the road's first point.
    pub(in crate::track) datum: f64,
    /// Metres between the heights there.
    pub(in crate::track) resolution: f64,
}

impl Elevation {
    /// Reads what is within `reach` metres of the road.
    pub(super) fn read(job: &Job, files: &[Name], (survey, frame): (&Survey, Frame), reach: f64) -> Result<Self> {
        if !frame.geographic {
            let error = Diagnostic::error(&files[0].span, "real heights need a road that is in longitude and latitude");
            return Err(error.hint("for a road in metres, use a `height_map`, which is placed by hand").into());
        }
        if let Some(file) = files.get(MOST_FILES) {
            return Err(
                Diagnostic::error(&file.span, format!("heights may come from at most {MOST_FILES} files")).into()
            );
        }
        let explain = |file: &Name, fault: Fault| {
            let error = Diagnostic::failure(format!("{}: {}", job.shown_path(file), fault.cause));
            fault.hint.into_iter().fold(error, Diagnostic::hint)
        };
        let (min, max) = extents(survey.points.iter().map(|point| point.at));
        let mut window = Window::new(frame, min - reach, max + reach);
        let mut rasters = Vec::new();
        for file in files {
            rasters.extend(
                open(job.open_file(file)?, &job.shown_path(file), &mut window).map_err(|fault| explain(file, fault))?,
            );
        }
        Self::new(rasters, survey, frame, &window).map_err(|fault| explain(&files[0], fault).into())
    }

    fn new(mut rasters: Vec<Raster>, survey: &Survey, frame: Frame, window: &Window) -> Result<Self, Fault> {
        rasters.sort_by(|a, b| a.resolution.total_cmp(&b.resolution));
        let spans = survey.points.windows(2).map(|pair| (pair[0].at, pair[1].at));
        let places = spans.flat_map(|(from, to)| {
            let pieces = (from.distance(to) / frame.scale / CHECK_SPACING).ceil().max(1.0);
            (1..=pieces as u32).map(move |piece| frame.source(from.lerp(to, f64::from(piece) / pieces)))
        });
        let (first, mut voids, mut count) = (frame.source(survey.points[0].at), 0.0, 0.0);
        for place in std::iter::once(first).chain(places) {
            if !rasters.iter().any(|raster| raster.beyond(place) == 0.0) {
                let covered = window.described_sources();
                let cause = format!(
                    "the heights do not cover the road at latitude {:.4}, longitude {:.4}{covered}",
                    place.y, place.x
                );
                return Err(Fault::new(cause).hint(format!(
                    "the SRTM tile for that place is {}.hgt; several files can be given",
                    tiles::srtm_name(place)
                )));
            }
            (voids, count) =
                (voids + f64::from(u8::from(!rasters.iter().any(|raster| raster.has(place)))), count + 1.0);
        }
        if voids > MOST_VOID * count {
            return Err(Fault::new(format!("the heights have no data for {:.0}% of the road", 100.0 * voids / count)));
        }
        rasters.retain_mut(Raster::fill_voids);
        let mut all = Self { rasters, frame, datum: 0.0, resolution: 0.0 };
        (all.datum, all.resolution) = (all.raster_at(first).at(first), all.raster_at(first).resolution);
        Ok(all)
    }

    /// Beyond all the files, the nearest one's edge carries on.
    fn raster_at(&self, place: DVec2) -> &Raster {
        let nearest = || self.rasters.iter().min_by(|a, b| a.beyond(place).total_cmp(&b.beyond(place)));
        let others =
            (self.rasters.len() > 1).then(|| self.rasters.iter().find(|raster| raster.has(place)).or_else(nearest));
        others.flatten().unwrap_or(&self.rasters[0])
    }

    pub(in crate::track) fn at(&self, point: DVec2) -> f64 {
        let place = self.frame.source(point);
        (self.raster_at(place).at(place) - self.datum) * self.frame.scale
    }

    /// In the track's heights.
    pub(in crate::track) fn sea_level(&self) -> f64 {
        -self.datum * self.frame.scale
    }
}

/// The parts of one file, or of those in an archive, that are in the window.
fn open(stream: Box<dyn Stream>, path: &str, window: &mut Window) -> Result<Vec<Raster>, Fault> {
    let mut archive = Archive::open(stream, path)?;
    let (entries, mut rasters) = (archive.entries_of(&["hgt", "tif", "tiff", "png"]), Vec::new());
    if entries.is_empty() || entries.len() > MOST_FILES {
        let count = if entries.is_empty() { "no".to_owned() } else { format!("over {MOST_FILES}") };
        return Err(Fault::new(format!("the archive holds {count} files of heights")).hint(READABLE));
    }
    for (entry, name) in entries {
        let raster = match archive.head(entry, 8)?[..] {
            // SRTM has no mark of its own, and its first height may be any.
            _ if extension(&name) == "hgt" => tiles::srtm(&name, || archive.whole(entry), window),
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => match archive.as_plain() {
                Some(stream) => geotiff::read(stream, window),
                None => geotiff::read(&mut std::io::Cursor::new(archive.whole(entry)?), window),
            },
            [0x89, b'P', b'N', b'G', ..] => tiles::terrarium(&name, || archive.whole(entry), window),
            _ => Err(Fault::new("this is not a file of heights").hint(READABLE)),
        };
        let is_own = path.starts_with(&name);
        rasters.extend(
            raster.map_err(|it| if is_own { it } else { Fault { cause: format!("{name:?}: {}", it.cause), ..it } })?,
        );
    }
    Ok(rasters)
}
