//! Distances along a road as recipes write them: `1200 m`, `hairpin`, `hairpin - 40 m`.

use indexmap::IndexMap;
use paddock_formats::track::Section;
use paddock_pipeline::units::Length;
use paddock_pipeline::{Diagnostic, Expr, Operator, Result, Term};

use super::road::Road;
use super::spec::Distance;

/// The names that a distance on one road may use.
pub(super) struct Ruler<'a> {
    pub(super) road: &'a Road,
    pub(super) names: IndexMap<String, f64>,
}

/// A stretch of road. On a circuit it may run past the start line, and then `to` is more than a lap.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reach {
    pub(super) from: f64,
    pub(super) to: f64,
}

impl Reach {
    pub(super) fn length(self) -> f64 {
        self.to - self.from
    }

    pub(super) fn stations(self, road: &Road) -> std::ops::RangeInclusive<isize> {
        road.nearest_to(self.from)..=road.nearest_to(self.to)
    }

    pub(super) fn section(self, road: &Road) -> Section {
        Section {
            from: road.wrap(self.from) as f32,
            to: if self.to > road.length() { road.wrap(self.to) } else { self.to } as f32,
        }
    }
}

impl Ruler<'_> {
    /// From zero to the road's length. One that is measured from a name is wrapped or held in that range.
    pub(super) fn distance(&self, distance: &Distance) -> Result<f64> {
        let node = match distance {
            Distance::Written(node) => node,
            Distance::Measured(metres) => return Ok(metres.value),
        };
        let (expression, length) = (node.expression()?, self.road.length());
        if has_name(&expression) {
            return match self.evaluate(&expression)? {
                (distance, 1) if distance == length => Ok(length),
                (distance, 1) if distance.is_finite() => Ok(self.road.wrap(distance)),
                _ => Err(Diagnostic::error(node.span(), "expected a distance along the road").into()),
            };
        }
        let distance = f64::from(node.decode::<Length>()?.0);
        if distance > length + self.road.step || distance < if self.road.closed { -length } else { 0.0 } {
            let error = Diagnostic::error(node.span(), format!("this is off the road, which is {length:.0} m long"));
            return Err(error
                .hint(if self.road.closed { "`start` and `end` name its ends" } else { "it runs from 0 to `end`" })
                .into());
        }
        Ok(if distance < 0.0 { distance + length } else { distance.min(length) })
    }

    /// The whole road, but for the ends that are given.
    pub(super) fn reach(&self, from: Option<&Distance>, to: Option<&Distance>) -> Result<Reach> {
        let length = self.road.length();
        let start = from.map_or(Ok(0.0), |node| self.distance(node))?;
        let end = to.map_or(Ok(length), |node| self.distance(node))?;
        match to.or(from).filter(|_| end <= start) {
            None => Ok(Reach { from: start, to: end }),
            Some(_) if self.road.closed && end < start => Ok(Reach { from: start, to: end + length }),
            Some(node) => {
                let cause = format!("`to`, at {end:.0} m, must be further along the road than `from`, at {start:.0} m");
                Err(Diagnostic::error(node.span(), cause).into())
            }
        }
    }

    /// A value, and the power of length that is its unit.
    fn evaluate(&self, expression: &Expr) -> Result<(f64, i32)> {
        let error = |cause: &str| Diagnostic::error(&expression.span, cause);
        Ok(match &expression.term {
            Term::Constant(quantity) if quantity.fits("m") && !quantity.fits("%") => (quantity.signal(), 1),
            Term::Constant(quantity) if quantity.fits("%") => (quantity.signal(), 0),
            Term::Constant(_) => return Err(error("expected a length").into()),
            Term::Name(name) => {
                let unknown =
                    || Diagnostic::unknown(&expression.span, "point", name, self.names.keys().map(String::as_str));
                (*self.names.get(name).ok_or_else(unknown)?, 1)
            }
            Term::Negate(inner) => self.evaluate(inner).map(|(value, power)| (-value, power))?,
            Term::Binary(operator, left, right) => match (operator, self.evaluate(left)?, self.evaluate(right)?) {
                (Operator::Add, (a, power), (b, other)) if power == other => (a + b, power),
                (Operator::Subtract, (a, power), (b, other)) if power == other => (a - b, power),
                (Operator::Multiply, (a, power), (b, other)) => (a * b, power + other),
                (Operator::Divide, (a, power), (b, other)) => (a / b, power - other),
                _ => {
                    return Err(error("only a length can be added to a point's distance")
                        .hint("give the number a unit, such as `m`")
                        .into());
                }
            },
            Term::Call(..) => return Err(error("a point's name cannot be used in a function").into()),
        })
    }
}

fn has_name(expression: &Expr) -> bool {
    match &expression.term {
        Term::Constant(_) => false,
        Term::Name(_) => true,
        Term::Negate(inner) => has_name(inner),
        Term::Binary(_, left, right) => has_name(left) || has_name(right),
        Term::Call(_, arguments) => arguments.iter().any(has_name),
    }
}
