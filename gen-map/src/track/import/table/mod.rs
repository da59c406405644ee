//! Reads a CSV file: a centreline in metres or degrees, or a pair of edges.

mod columns;
pub(super) mod degrees;
mod numbers;

use csv::StringRecord;
use glam::{DVec2, DVec3};

use self::columns::Column;
use self::degrees::Axis;
use self::numbers::{Mark, Number, Tally, groupings};
use super::format::READABLE;
use super::{Reading, stray_in, too_many};
use crate::track::survey::{Fault, MOST_POINTS, Source, Waypoint};

/// The header is looked for in this many rows.
const HEAD_ROWS: usize = 200;
/// Metres. An x and y that stay this near their first values, all through those rows, may be no position.
const LEAST_SPREAD: f64 = 10.0;
const EXPECTED: &str = "name the columns in a header row: x and y (or lon and lat), and any of z, width, \
                        w_tr_left, w_tr_right, banking_rad and banking_deg";

struct Row {
    place: usize,
    cells: StringRecord,
}

impl Row {
    fn is_comment(&self) -> bool {
        // A spreadsheet's errors start with `#` too, and skipping one would lose a point.
        let is_error = |cell: &str| cell == "#N/A" || !cell.contains(' ') && cell.ends_with(['!', '?', '#']);
        let cell = self.cells.get(0).unwrap_or_default();
        (cell.starts_with(['#', '%']) || cell.starts_with("//") || cell.starts_with("```"))
            && !(cell.len() > 2 && is_error(cell) && self.numbers() > 0)
    }

    fn numbers(&self) -> usize {
        self.cells.iter().filter(|cell| Number::parse(cell).is_some() || degrees::angle(cell).is_some()).count()
    }

    /// As it was typed, for a table of one column whose cells have the separator in them.
    fn joined(&self, separator: u8) -> String {
        self.cells.iter().take(self.len()).collect::<Vec<_>>().join(&char::from(separator).to_string())
    }

    /// Without the empty cells that a spreadsheet pads a row with.
    fn len(&self) -> usize {
        (0..self.cells.len()).rfind(|&index| !self.cells[index].is_empty()).map_or(0, |last| last + 1)
    }
}

/// The separator of the line in the middle of the file, which is past any title or comment.
fn separator(text: &str) -> u8 {
    let lines = || text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let middle = lines().nth(lines().count() / 2).unwrap_or_default();
    b";\t|,".iter().copied().find(|&separator| middle.contains(char::from(separator))).unwrap_or(b' ')
}

/// Where each column is, with the size of its unit.
struct Layout {
    columns: Vec<(Column, usize, Option<f64>)>,
    cells: usize,
    /// For each of `columns`, the mark that it has between thousands, where its numbers alone would not tell.
    groupings: Vec<Option<Mark>>,
    /// If each whole row is one position, the separator that has split it.
    rejoins: Option<u8>,
}

impl Layout {
    fn new(columns: Vec<(Column, usize, Option<f64>)>, cells: usize) -> Self {
        Self { columns, cells, groupings: Vec::new(), rejoins: None }
    }

    /// The column that has both a longitude and a latitude, and which is first in it.
    fn position(&self) -> Option<(usize, Axis)> {
        self.columns.iter().find_map(|it| if let Column::Position(first) = it.0 { Some((it.1, first)) } else { None })
    }

    fn cell<'a>(&self, row: &'a Row, wanted: Column) -> Option<&'a str> {
        row.cells.get(self.columns.iter().find(|(column, ..)| *column == wanted)?.1).filter(|cell| !cell.is_empty())
    }

    fn of(header: &Row) -> Self {
        let names = header.cells.iter().enumerate();
        let columns =
            names.filter_map(|(index, name)| columns::recognise(name).map(|(kind, unit)| (kind, index, unit)));
        let mut layout = Self::new(columns.collect(), header.len());
        // Where y is up, as in most game engines, a plan is x and z.
        if layout.has(&[Column::X]) && !layout.places_a_road() {
            for (column, index, _) in &mut layout.columns {
                if *column == Column::Z && columns::is_z(&header.cells[*index]) {
                    *column = Column::Y;
                }
            }
        }
        layout
    }

    fn has(&self, wanted: &[Column]) -> bool {
        wanted.iter().all(|wanted| self.columns.iter().any(|(column, ..)| column == wanted))
    }

    fn has_edges(&self) -> bool {
        self.has(&[Column::LeftEdge(0), Column::LeftEdge(1), Column::RightEdge(0), Column::RightEdge(1)])
    }

    fn is_geographic(&self) -> bool {
        self.position().is_some()
            || self.has(&[Column::Longitude, Column::Latitude])
                && !self.has(&[Column::X, Column::Y])
                && !self.has_edges()
    }

    fn places_a_road(&self) -> bool {
        self.has(&[Column::X, Column::Y]) || self.has_edges() || self.is_geographic()
    }

    /// Beside a longitude and latitude, an x and y that hardly vary are a logger's g-forces, or the degrees again.
    fn drop_idle_axes(&mut self, header: &Row, rows: &[Row]) {
        if !self.has(&[Column::Longitude, Column::Latitude, Column::X, Column::Y]) {
            return;
        }
        let pairs: Vec<DVec2> = rows.iter().filter_map(|row| self.pair(row, Column::X, Column::Y).ok()).collect();
        if pairs.iter().all(|pair| pair.distance(pairs[0]) < LEAST_SPREAD) {
            self.columns.retain(|&(column, index, _)| {
                !matches!(column, Column::X | Column::Y) && !header.cells[index].eq_ignore_ascii_case("z")
            });
        }
    }

    fn check(&self, header: &Row) -> Result<(), Fault> {
        for (at, (column, index, unit)) in self.columns.iter().enumerate() {
            let name = &header.cells[*index];
            // A logger may give one height twice, in metres and in feet.
            let is_converted = |other: Option<f64>| other.zip(*unit).is_some_and(|(a, b)| a != b);
            let twin = self.columns[..at].iter().find(|earlier| earlier.0 == *column && !is_converted(earlier.2));
            if let Some((_, earlier, _)) = twin.filter(|_| *column != Column::Lap) {
                let cause = format!("the columns `{}` and `{name}` mean the same", &header.cells[*earlier]);
                return Err(Fault::at(header.place, cause).hint("remove or rename one"));
            }
            if *column == Column::Bank && unit.is_none() {
                let cause = format!("the column `{name}` could be in radians or in degrees");
                let unitless = Fault::at(header.place, cause).hint("name it `banking_rad` or `banking_deg`");
                return Err(stray_in(name, header.place, &format!("the column `{name}`")).unwrap_or(unitless));
            }
        }
        if self.has(&[Column::LeftWidth]) != self.has(&[Column::RightWidth]) {
            let cause = "the header has a width for only one side of the centreline";
            return Err(Fault::at(header.place, cause).hint("give `w_tr_left` and `w_tr_right`, or one `width`"));
        }
        Ok(())
    }

    /// `None` if there is no such column, or its cell is empty.
    fn optional(&self, row: &Row, wanted: Column) -> Result<Option<f64>, Fault> {
        let Some(at) = self.columns.iter().position(|(column, ..)| *column == wanted) else { return Ok(None) };
        let (_, index, unit) = self.columns[at];
        let Some(cell) = row.cells.get(index).filter(|cell| !cell.is_empty()) else { return Ok(None) };
        let axis = [(Column::Longitude, Axis::Longitude), (Column::Latitude, Axis::Latitude)]
            .into_iter()
            .find(|it| it.0 == wanted);
        if let Some((_, axis)) = axis
            && let Some((angle, lettered)) = degrees::angle(cell)
        {
            let apart = self.cell(row, Column::Hemisphere(axis)).and_then(|it| degrees::hemisphere(it.chars().next()?));
            if lettered.or(apart.map(|it| it.0)).is_some_and(|lettered| lettered != axis) {
                let cause = format!("`{cell}` in column {} has the letter of the other coordinate", index + 1);
                return Err(Fault::at(row.place, cause).hint("latitudes are N or S, and longitudes E or W"));
            }
            return Ok(Some(apart.filter(|(_, sign)| *sign < 0.0).map_or(angle, |_| -angle.abs())));
        }
        let number = Number::parse(cell).ok_or_else(|| {
            let what = format!("`{}` in column {}", cell.chars().take(40).collect::<String>(), index + 1);
            stray_in(cell, row.place, &what).unwrap_or_else(|| Fault::at(row.place, format!("{what} is not a number")))
        })?;
        Ok(Some(number.value(self.groupings.get(at).copied().flatten()) * unit.unwrap_or(1.0)))
    }

    /// Settles what the mark in a number such as `1,650` is, from all the rows of data.
    fn find_groupings(&mut self, rows: impl Iterator<Item = Row>, separator: u8) -> Result<(), Fault> {
        let mut tallies: Vec<Tally> =
            self.columns.iter().map(|&(column, index, unit)| Tally::new(column, index, unit.unwrap_or(1.0))).collect();
        for row in rows {
            tallies.iter_mut().for_each(|tally| tally.add(row.cells.get(tally.index).unwrap_or_default(), row.place));
        }
        self.groupings = groupings(&tallies, separator)?;
        Ok(())
    }

    fn pair(&self, row: &Row, x: Column, y: Column) -> Result<DVec2, Fault> {
        let missing = || Fault::at(row.place, "this row lacks a coordinate");
        Ok(DVec2::new(self.optional(row, x)?.ok_or_else(missing)?, self.optional(row, y)?.ok_or_else(missing)?))
    }

    /// Whether a logger wrote the row with no position: before its first fix, or for another sensor between two.
    fn is_unfixed(&self, row: &Row) -> bool {
        let is_empty = |column: Column| self.optional(row, column) == Ok(None);
        self.is_geographic()
            && row.cells.len() >= self.cells
            && self.position().is_none_or(|(index, _)| row.cells[index].is_empty())
            && is_empty(Column::Longitude)
            && is_empty(Column::Latitude)
    }

    fn waypoint(&self, row: &Row) -> Result<Waypoint, Fault> {
        if self.rejoins.is_none() && (row.len() > self.cells || row.cells.len() < self.cells) {
            let fault =
                Fault::at(row.place, format!("this row has {} cells, where {} are expected", row.len(), self.cells));
            let hint = "numbers with commas in them need semicolons or tabs between them";
            return Err(if row.len() > self.cells { fault.hint(hint) } else { fault });
        }
        let (place, value) = (row.place, |column: Column| self.optional(row, column));
        if self.has_edges() {
            let edge = |side: fn(usize) -> Column| -> Result<DVec3, Fault> {
                Ok(self.pair(row, side(0), side(1))?.extend(value(side(2))?.unwrap_or(0.0)))
            };
            let (left, right) = (edge(Column::LeftEdge)?, edge(Column::RightEdge)?);
            let (middle, width) = (left.midpoint(right), (left - right).truncate().length());
            let has_heights = self.has(&[Column::LeftEdge(2), Column::RightEdge(2)]);
            let (height, bank) = has_heights.then(|| (middle.z, libm::atan2(left.z - right.z, width))).unzip();
            return Ok(Waypoint {
                at: middle.truncate(),
                height,
                widths: Some([width / 2.0; 2]),
                bank,
                place,
                ..Waypoint::default()
            });
        }
        let [x, y] = if self.is_geographic() { [Column::Longitude, Column::Latitude] } else { [Column::X, Column::Y] };
        let at = match self.position() {
            None => self.pair(row, x, y)?,
            Some((index, first)) => {
                let text = self.rejoins.map_or_else(|| row.cells[index].to_owned(), |separator| row.joined(separator));
                degrees::pair(&text, first).ok_or_else(|| Fault::at(place, "this row has no latitude and longitude"))?.0
            }
        };
        let sides = match (value(Column::LeftWidth)?, value(Column::RightWidth)?) {
            (Some(left), Some(right)) => Some([left, right]),
            (None, None) => None,
            _ => return Err(Fault::at(place, "this row has a width for only one side of the centreline")),
        };
        let widths = sides.or(value(Column::Width)?.map(|width| [width / 2.0; 2]));
        Ok(Waypoint { at, height: value(Column::Z)?, widths, bank: value(Column::Bank)?, place, ..Waypoint::default() })
    }
}

/// The layout of the table, and the index in `head` of its first row of data.
fn find_layout(head: &[Row], separator: u8, notes: &mut Vec<String>) -> Result<(Layout, usize), Fault> {
    let is_data = |row: &Row| !row.is_comment() && row.numbers() >= 2;
    let headers = head.iter().enumerate().filter(|(_, row)| Layout::of(row).places_a_road());
    if let Some((at, header)) = headers.min_by_key(|(_, row)| row.is_comment()) {
        // A column with no unit has a dash, or nothing.
        let has_units =
            |row: &Row| row.cells.iter().any(columns::is_unit) || !row.cells.as_slice().contains(char::is_alphanumeric);
        let units = head.get(at + 1).filter(|row| row.numbers() == 0 && has_units(row));
        let unit = |index: usize| units.and_then(|row| row.cells.get(index)).map(|unit| format!(" {unit}"));
        let names =
            header.cells.iter().enumerate().map(|(index, name)| name.to_owned() + &unit(index).unwrap_or_default());
        let header = Row { place: header.place, cells: names.take(header.len()).collect() };
        // RaceChrono names each column's sensor in a row under the units.
        let sensors = units.and(head.get(at + 2)).filter(|row| row.numbers() == 0);
        let first = at + 1 + usize::from(units.is_some()) + usize::from(sensors.is_some());
        let mut layout = Layout::of(&header);
        layout.drop_idle_axes(&header, &head[first..]);
        layout.check(&header)?;
        if layout.columns.iter().any(|&(column, index, _)| column == Column::Y && columns::is_z(&header.cells[index])) {
            notes.push("took z to be north, since there is no y (if the road is mirrored, negate z)".to_owned());
        }
        let is_read = |index: usize| layout.columns.iter().any(|column| column.1 == index);
        let unused = header.cells.iter().enumerate().filter(|&(index, name)| !name.is_empty() && !is_read(index));
        let unused: Vec<&str> = unused.map(|(_, name)| name.trim_start_matches(['#', ' '])).take(12).collect();
        if !unused.is_empty() {
            notes.push(format!("ignored the columns {}", unused.join(", ")));
        }
        return Ok((layout, first));
    }
    let opens_markup = |row: &&Row| row.cells[0].starts_with('{') || row.cells[0].starts_with("<?xml");
    if let Some(row) = head.iter().find(opens_markup) {
        let fault = Fault::at(row.place, "GeoJSON or GPX starts here, but there is other text before it");
        return Err(fault.hint("remove the lines above this one"));
    }
    if let Some(found) = find_positions(head, separator, notes) {
        return Ok(found);
    }
    let Some(at) = head.iter().position(is_data) else {
        let fault = Fault { place: head.first().map(|row| row.place), ..Fault::new("the file has no rows of numbers") };
        return Err(fault.hint(READABLE));
    };
    let cells = head[at].len();
    if let Some(header) = head[..at].last().filter(|row| row.len() == cells) {
        let unknown = Fault::at(header.place, "no columns of this header give a position").hint(EXPECTED);
        return Err(
            stray_in(header.cells.as_slice(), header.place, "this header gives no position, and").unwrap_or(unknown)
        );
    }
    let (kinds, names): (&[Column], _) = match cells {
        2 => (&[Column::X, Column::Y], "x and y"),
        4 => (&[Column::X, Column::Y, Column::RightWidth, Column::LeftWidth], "x, y, right width and left width"),
        3 => {
            return Err(Fault::at(head[at].place, "with no header, the third column could be a height or a width")
                .hint(EXPECTED));
        }
        _ => return Err(Fault::at(head[at].place, format!("the {cells} columns have no header")).hint(EXPECTED)),
    };
    notes.push(format!("took the columns to be {names}, since there is no header"));
    Ok((Layout::new(kinds.iter().enumerate().map(|(index, &kind)| (kind, index, None)).collect(), cells), at))
}

/// The same for a table that has each position in one cell, or in two with letters and no header.
fn find_positions(head: &[Row], separator: u8, notes: &mut Vec<String>) -> Option<(Layout, usize)> {
    let read = |text: &str| degrees::pair(text, Axis::Latitude).filter(|(at, _)| at.abs().max_element() <= 180.0);
    let in_cell = |row: &Row| row.cells.iter().enumerate().find_map(|(index, cell)| Some((index, read(cell)?.1)));
    let in_row = |row: &Row| read(&row.joined(separator)).map(|(_, is_sure)| is_sure);
    let has_position = |row: &Row| !row.is_comment() && (in_cell(row).is_some() || in_row(row).is_some());
    // A title may give the place too, so the next row must have one as well.
    let at = head.windows(2).position(|pair| pair.iter().all(has_position))?;
    let header = head[..at].last().filter(|row| row.numbers() == 0);
    let (mut layout, index, is_sure) = match in_cell(&head[at]) {
        Some((index, is_sure)) => {
            let own = header.filter(|it| it.len() >= head[at].len()).map(Layout::of);
            (own.unwrap_or_else(|| Layout::new(Vec::new(), head[at].len())), index, is_sure)
        }
        None => {
            // Two plain numbers are metres, unless they stand under one name for both.
            let names_both = |name: String| {
                columns::first_axis(&name).is_some()
                    || ["coord", "position", "location", "gps"].iter().any(|it| name.contains(it))
            };
            let is_named = header.is_some_and(|it| it.len() == 1 && names_both(it.cells[0].to_lowercase()));
            let is_sure = in_row(&head[at]).filter(|is_sure| *is_sure || is_named)?;
            (Layout { rejoins: Some(separator), ..Layout::new(Vec::new(), 1) }, 0, is_sure)
        }
    };
    let named = header.and_then(|header| columns::first_axis(header.cells.get(index)?));
    if !is_sure && named.is_none() {
        notes.push("took each position to have its latitude first (if not, name the column `lon lat`)".to_owned());
    }
    layout.columns.retain(|it| it.1 != index && !matches!(it.0, Column::Longitude | Column::Latitude));
    layout.columns.push((Column::Position(named.unwrap_or(Axis::Latitude)), index, None));
    Some((layout, at))
}

pub(super) fn read(text: &str, notes: &mut Vec<String>) -> Result<Reading, Fault> {
    let separator = separator(text);
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator).trim(csv::Trim::All);
    // The text is valid UTF-8 in memory and rows may differ in length, so no record can fail.
    let records = || reader.from_reader(text.as_bytes()).into_records().flatten();
    let row = |mut cells: StringRecord| {
        let place = cells.position().map_or(0, |position| position.byte() as usize);
        if separator == b' ' {
            let comment =
                cells.get(0) == Some("#") && cells.iter().skip(1).any(|cell| columns::recognise(cell).is_some());
            let kept = cells.iter().skip(comment.into()).filter(|cell| !cell.is_empty()).enumerate();
            cells = kept
                .map(|(index, cell)| if comment && index == 0 { format!("#{cell}") } else { cell.to_owned() })
                .collect();
        }
        Row { place, cells }
    };
    let rows = || records().map(row).filter(|row| row.len() > 0);
    let (mut layout, first) = find_layout(&rows().take(HEAD_ROWS).collect::<Vec<_>>(), separator, notes)?;
    let data = || rows().skip(first).filter(|row| !row.is_comment());
    layout.find_groupings(data().take(MOST_POINTS), separator)?;
    let (mut points, mut unfixed) = (Vec::new(), 0_usize);
    let (mut lap_starts, mut lap) = (Vec::new(), None);
    for row in data() {
        if points.len() == MOST_POINTS {
            return Err(too_many(row.place));
        }
        if layout.is_unfixed(&row) {
            unfixed += 1;
        } else {
            let (point, own) = (layout.waypoint(&row)?, layout.cell(&row, Column::Lap).unwrap_or_default());
            if lap.as_deref() != Some(own) && lap.replace(own.to_owned()).is_some() {
                lap_starts.push(point.at);
            }
            points.push(point);
        }
    }
    if unfixed > 0 {
        notes.push(format!("left out {unfixed} of {} rows, which have no position", points.len() + unfixed));
    }
    match layout.is_geographic() && !points.is_empty() {
        true => Reading::of_log(points, &lap_starts),
        false => Ok(Reading::new(points, false, Source::Surveyed)),
    }
}
