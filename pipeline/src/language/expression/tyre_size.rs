//! A tyre's size, as its sidewall has it.

const INCH: f64 = 0.0254;
/// After the slash, a number up to this is the sidewall's height in percent of the width. On a racing slick it is the
/// diameter in millimetres.
const TALLEST_PROFILE: f64 = 120.0;
/// The profile of a radial whose size gives none.
const FULL_PROFILE: f64 = 82.0;
/// A width under this is in inches.
const WIDEST_IN_INCHES: f64 = 30.0;

/// In metres.
pub(super) struct TyreSize {
    pub(super) width: f64,
    pub(super) radius: f64,
    pub(super) rim_radius: f64,
}

impl TyreSize {
    /// `225/45R17` (ISO 4000-1) with any letters and load rating round it, `185R14`, or a slick's `305/720R18`. In
    /// inches, `31x10.5R15`, a slick's `7.0/22.0-13`, or a cross-ply's `5.20-10`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let is_numeric = |it: char| it.is_ascii_digit() || it == '.';
        let numbers = text.split(|it| !is_numeric(it)).filter(|part| !part.is_empty());
        let numbers = numbers.take(3).map(|it| it.parse().ok()).collect::<Option<Vec<f64>>>()?;
        let mark = text.chars().skip_while(|it| !is_numeric(*it)).find(|it| !is_numeric(*it) && *it != ' ')?;
        let half = |inches: f64| inches * INCH / 2.0;
        let (width, radius, rim) = match (mark.to_ascii_lowercase(), &numbers[..]) {
            ('x' | '×', &[diameter, width, rim]) => (width * INCH, half(diameter), rim),
            ('/', &[width, diameter, rim]) if width < WIDEST_IN_INCHES => (width * INCH, half(diameter), rim),
            ('/', &[width, diameter, rim]) if diameter > TALLEST_PROFILE => (width / 1e3, diameter / 2e3, rim),
            ('r' | '-', &[width, rim, ..]) if width < WIDEST_IN_INCHES => (width * INCH, half(rim) + width * INCH, rim),
            ('r' | 's' | 'h' | 'v', &[width, rim, ..]) => (width / 1e3, half(rim) + width * FULL_PROFILE / 1e5, rim),
            (_, &[width, profile, rim]) => (width / 1e3, half(rim) + width * profile / 1e5, rim),
            _ => return None,
        };
        let rim_radius = half(rim);
        (width > 0.0 && 0.0 < rim_radius && rim_radius < radius && radius.max(width) < 10.0).then_some(Self {
            width,
            radius,
            rim_radius,
        })
    }
}
