//! A tyre's size, as its sidewall has it.

const INCH: f64 = 0.0254;
/// After the slash, a number up to this is the sidewall's height in percent of the width. On a racing slick it is the
/// diameter in millimetres.
const TALLEST_PROFILE: f64 = 120.0;

/// In metres.
pub(super) struct TyreSize {
    pub(super) width: f64,
    pub(super) radius: f64,
    pub(super) rim_radius: f64,
}

impl TyreSize {
    /// `225/45R17` (ISO 4000-1) with any letters and load rating round it, `305/720R18`, or in inches `31x10.5R15`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let is_numeric = |it: char| it.is_ascii_digit() || it == '.';
        let numbers = text.split(|it| !is_numeric(it)).filter(|part| !part.is_empty());
        let [first, second, rim] = numbers.take(3).map(|it| it.parse().ok()).collect::<Option<Vec<f64>>>()?[..] else {
            return None;
        };
        let rim_radius = rim * INCH / 2.0;
        let mark = text.chars().skip_while(|it| !is_numeric(*it)).find(|it| !is_numeric(*it) && *it != ' ')?;
        let (width, radius) = match mark {
            'x' | 'X' | '×' => (second * INCH, first * INCH / 2.0),
            _ if second > TALLEST_PROFILE => (first / 1e3, second / 2e3),
            _ => (first / 1e3, rim_radius + first * second / 1e5),
        };
        (width > 0.0 && 0.0 < rim_radius && rim_radius < radius && radius.max(width) < 10.0).then_some(Self {
            width,
            radius,
            rim_radius,
        })
    }
}
