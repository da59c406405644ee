//! Numbers as spreadsheets write them, with a point or a comma for decimals and perhaps the other between thousands.
//!
//! Only a number such as `1,650` or `1.650` can be read in two ways. The rest of its table settles which, or else the
//! table is refused.

use super::columns::Column;
use crate::track::import::MOST_CLIMB;
use crate::track::survey::{Fault, LONGEST_ROAD, WIDTHS};

/// These part thousands and nothing else: spaces of three widths, and the Swiss apostrophe.
const SPACERS: [char; 6] = [' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '\u{2019}'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Point,
    Comma,
}

impl Mark {
    fn other(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }

    fn character(self) -> char {
        if self == Self::Point { '.' } else { ',' }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Number {
    /// With the decimal mark of whoever wrote it, if it shows that.
    Certain(f64, Option<Mark>),
    /// Its value if its one mark is a decimal one.
    Doubtful(f64, Mark),
}

impl Number {
    pub(super) fn parse(cell: &str) -> Option<Self> {
        let (sign, digits) = match cell.strip_prefix(['-', '\u{2212}']) {
            Some(digits) => (-1.0, digits),
            None => (1.0, cell.strip_prefix('+').unwrap_or(cell)),
        };
        let value = |plain: &str| {
            let size = plain.replace('\u{2212}', "-").parse::<f64>().ok();
            size.filter(|size| size.is_finite() && !plain.starts_with(['-', '+', '\u{2212}'])).map(|size| sign * size)
        };
        let Some(at) = digits.rfind(['.', ',']) else {
            return Some(Self::Certain(value(&ungrouped(digits, &SPACERS)?)?, None));
        };
        let mark = if digits[at..].starts_with('.') { Mark::Point } else { Mark::Comma };
        let (whole, fraction) = (&digits[..at], &digits[at + 1..]);
        if whole.contains(mark.character()) {
            return Some(Self::Certain(value(&ungrouped(digits, &[mark.character()])?)?, Some(mark.other())));
        }
        let other = [mark.other().character()];
        let whole = ungrouped(whole, if whole.contains(other) { &other } else { &SPACERS })?;
        let value = value(&format!("{whole}.{fraction}"))?;
        let could_be_thousands = ungrouped(digits, &[mark.character()]).is_some();
        Some(if could_be_thousands { Self::Doubtful(value, mark) } else { Self::Certain(value, Some(mark)) })
    }

    /// `grouping` is the mark that its column has between thousands.
    pub(super) fn value(self, grouping: Option<Mark>) -> f64 {
        match self {
            Self::Doubtful(value, mark) if grouping == Some(mark) => (value * 1e3).round(),
            Self::Doubtful(value, _) | Self::Certain(value, _) => value,
        }
    }
}

/// `digits` without `marks`, if those stand only where thousands are parted. India parts all but the last in twos.
fn ungrouped(digits: &str, marks: &[char]) -> Option<String> {
    let Some((head, last)) = digits.rsplit_once(marks) else { return Some(digits.to_owned()) };
    let is_group = |group: &str, least: usize| {
        (least..=3).contains(&group.len()) && group.bytes().all(|digit| digit.is_ascii_digit())
    };
    let mut groups = head.split(marks);
    let starts_well = groups.next().is_some_and(|first| is_group(first, 1) && !first.starts_with('0'));
    let middle: Vec<&str> = groups.collect();
    let is_even = middle.iter().all(|group| is_group(group, 2) && group.len() == middle[0].len());
    (starts_well && is_even && is_group(last, 3)).then(|| digits.replace(marks, ""))
}

/// What the cells of one column show of their marks.
pub(super) struct Tally {
    column: Column,
    /// Its place in a row.
    pub(super) index: usize,
    /// Metres.
    unit: f64,
    /// By [`Mark`], whether a cell shows that to be the decimal one.
    is_decimal: [bool; 2],
    has_whole_numbers: bool,
    /// By [`Mark`], the first cell that it leaves in doubt, and the place of its row.
    doubts: [Option<(String, usize)>; 2],
    /// In metres, if every doubtful mark parted thousands: the last value, the largest, and the sum of the steps.
    last: Option<f64>,
    largest: f64,
    travel: f64,
}

impl Tally {
    pub(super) fn new(column: Column, index: usize, unit: f64) -> Self {
        let (is_decimal, has_whole_numbers, doubts, last, largest, travel) = Default::default();
        Self { column, index, unit, is_decimal, has_whole_numbers, doubts, last, largest, travel }
    }

    pub(super) fn add(&mut self, cell: &str, place: usize) {
        let Some(number) = Number::parse(cell) else { return };
        let mut grouping = None;
        match number {
            Number::Certain(_, Some(mark)) => self.is_decimal[mark as usize] = true,
            Number::Certain(_, None) => self.has_whole_numbers = true,
            Number::Doubtful(_, mark) => {
                self.doubts[mark as usize].get_or_insert_with(|| (cell.to_owned(), place));
                grouping = Some(mark);
            }
        }
        let metres = number.value(grouping) * self.unit;
        self.travel += self.last.replace(metres).map_or(0.0, |last| (metres - last).abs());
        self.largest = self.largest.max(metres.abs());
    }

    /// Whether it could be of a road at all, if its doubtful marks parted thousands.
    fn could_be_thousands(&self) -> bool {
        match self.column {
            Column::Longitude
            | Column::Latitude
            | Column::Position(_)
            | Column::Hemisphere(_)
            | Column::Lap
            | Column::Bank => false,
            Column::Width | Column::LeftWidth | Column::RightWidth => self.largest <= *WIDTHS.end(),
            Column::Z | Column::LeftEdge(2) | Column::RightEdge(2) => self.largest <= MOST_CLIMB,
            Column::X | Column::Y | Column::LeftEdge(_) | Column::RightEdge(_) => self.travel <= LONGEST_ROAD,
        }
    }

    fn shows_decimal(&self, mark: Mark) -> bool {
        self.is_decimal[mark as usize] || (self.doubts[mark as usize].is_some() && !self.could_be_thousands())
    }
}

/// For each column, the mark that parts thousands in its doubtful numbers, if one does.
pub(super) fn groupings(columns: &[Tally], separator: u8) -> Result<Vec<Option<Mark>>, Fault> {
    let is_shown = |mark: Mark| columns.iter().any(|column| column.shows_decimal(mark));
    let of_column = |column: &Tally| {
        let mut grouping = None;
        for mark in [Mark::Point, Mark::Comma] {
            let Some((cell, place)) = &column.doubts[mark as usize] else { continue };
            // A program that writes three decimals writes them on every number, and a country that parts thousands
            // with a point does not part cells with a comma.
            let is_usual = mark == Mark::Point && (separator == b',' || !column.has_whole_numbers);
            if column.shows_decimal(mark) {
                continue;
            } else if column.is_decimal[mark.other() as usize] {
                grouping = Some(mark);
            } else if !is_usual && (!is_shown(mark) || is_shown(mark.other())) {
                return Err(ambiguous(cell, mark, column.index, *place));
            }
        }
        Ok(grouping)
    };
    columns.iter().map(of_column).collect()
}

fn ambiguous(cell: &str, mark: Mark, index: usize, place: usize) -> Fault {
    let (thousands, decimals) = (cell.replace(mark.character(), ""), cell.replace(',', "."));
    let name = if mark == Mark::Point { "point" } else { "comma" };
    let cause = format!("`{cell}` in column {} could be {thousands} or {decimals}", index + 1);
    Fault::at(place, cause).hint(format!(
        "if the {name} parts thousands, save the file with no thousands separators; if it is a decimal {name}, \
         give one such number a fourth decimal, as in `{cell}0`"
    ))
}

#[cfg(test)]
mod tests {
    use super::Mark::*;
    use super::Number::*;
    use super::*;

    #[test]
    fn only_three_digits_after_one_mark_leave_a_doubt() {
        for (cell, expected) in [
            ("995", Certain(995.0, None)),
            ("1\u{a0}650", Certain(1650.0, None)),
            ("\u{2212}1'650.5", Certain(-1650.5, Some(Point))),
            ("1,650.125", Certain(1650.125, Some(Point))),
            ("1.650,5", Certain(1650.5, Some(Comma))),
            ("5,000,000", Certain(5e6, Some(Point))),
            ("50,00,000", Certain(5e6, Some(Point))),
            ("0,650", Certain(0.65, Some(Comma))),
            ("1650,125", Certain(1650.125, Some(Comma))),
            ("1,65E+03", Certain(1650.0, Some(Comma))),
            (".5", Certain(0.5, Some(Point))),
            ("-1,650", Doubtful(-1.65, Comma)),
            ("999.000", Doubtful(999.0, Point)),
        ] {
            assert_eq!(Number::parse(cell), Some(expected), "{cell}");
        }
        for cell in ["", ".", "--1", "1,2,3", "1,65.5", "31.12.2026", "1 2", "inf", "NaN", "1e999"] {
            assert_eq!(Number::parse(cell), None, "{cell}");
        }
    }
}
