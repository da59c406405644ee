//! Drawings for review: one element a line, rounded numbers, and all styling in classes, so that a changed colour
//! changes one line.

use std::fmt::Write;

use glam::Vec2;
use indexmap::IndexMap;

/// Pixels along the longer side, where a viewer gives no size of its own.
const LONGER_SIDE: f32 = 1200.0;
/// A long path is broken after this many points, so that a local change is a small diff.
const POINTS_A_LINE: usize = 24;

/// An SVG file in the making. Y runs down the page. An element's `class` may hold several names, apart by spaces.
#[derive(Debug)]
pub struct Drawing {
    title: String,
    min: Vec2,
    size: Vec2,
    decimals: usize,
    classes: IndexMap<String, String>,
    body: String,
}

impl Drawing {
    /// A drawing of the area from `min` to `max`, whose numbers keep `decimals` places.
    pub fn new(title: &str, min: Vec2, max: Vec2, decimals: usize) -> Self {
        let size = (max - min).max(Vec2::splat(1e-3));
        Self { title: escaped(title), min, size, decimals, classes: IndexMap::new(), body: String::new() }
    }

    /// Gives the class `name` its CSS declarations, such as `fill:#c00`. A second call for a name does nothing.
    pub fn class(&mut self, name: &str, css: &str) {
        self.classes.entry(class_names(&name.replace(' ', "\t"))).or_insert_with(|| escaped(css));
    }

    pub fn polygon(&mut self, class: &str, points: impl IntoIterator<Item = Vec2>) {
        self.path(class, [points]);
    }

    pub fn polyline(&mut self, class: &str, points: impl IntoIterator<Item = Vec2>) {
        let data = self.run(points);
        self.path_element(class, &data, "");
    }

    /// Closed rings as one shape.
    pub fn path(&mut self, class: &str, rings: impl IntoIterator<Item = impl IntoIterator<Item = Vec2>>) {
        let runs = rings.into_iter().map(|ring| self.run(ring));
        let data: String = runs.filter(|run| !run.is_empty()).map(|run| run + "Z").collect();
        self.path_element(class, &data, "");
    }

    pub fn line(&mut self, class: &str, from: Vec2, to: Vec2) {
        self.polyline(class, [from, to]);
    }

    pub fn rect(&mut self, class: &str, min: Vec2, max: Vec2) {
        self.polygon(class, [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]);
    }

    pub fn circle(&mut self, class: &str, centre: Vec2, radius: f32) {
        let [x, y, r] = [centre.x, centre.y, radius].map(|value| self.number(value));
        let _ = writeln!(self.body, r#"<circle class="{}" cx="{x}" cy="{y}" r="{r}"/>"#, class_names(class));
    }

    /// Many round dots, as wide as the class's `stroke-width` and in its `stroke` colour.
    pub fn dots(&mut self, class: &str, points: impl IntoIterator<Item = Vec2>) {
        let dot = |(index, point)| format!("{}M{}h0", line_break(index, ""), self.point(point));
        let data: String = points.into_iter().enumerate().map(dot).collect();
        self.path_element(class, &data, r#" stroke-linecap="round""#);
    }

    pub fn text(&mut self, class: &str, at: Vec2, text: &str) {
        let (x, y) = (self.number(at.x), self.number(at.y));
        let _ = writeln!(self.body, r#"<text class="{}" x="{x}" y="{y}">{}</text>"#, class_names(class), escaped(text));
    }

    /// Gathers what `draw` adds under a name, which a viewer shows as a tooltip.
    pub fn group(&mut self, name: &str, draw: impl FnOnce(&mut Self)) {
        // Git cannot merge changes to lines that touch, so the name keeps each group's shapes from the last one's.
        let _ = writeln!(self.body, "<g><title>{}</title>", escaped(name));
        draw(self);
        self.body.truncate(self.body.trim_end().len());
        self.body.push_str("</g>\n");
    }

    pub fn finish(self) -> String {
        let pixels = (self.size / self.size.max_element() * LONGER_SIDE).ceil();
        let (corner, size) = (self.point(self.min), self.point(self.size));
        let styles: String = self.classes.iter().map(|(name, css)| format!(".{name}{{{css}}}\n")).collect();
        format!(
            "<!-- {} -->\n<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" viewBox=\"{corner} {size}\" \
             font-family=\"sans-serif\">\n<title>{}</title>\n<style>\n{styles}</style>\n{}</svg>\n",
            crate::SVG_MARK,
            pixels.x,
            pixels.y,
            self.title,
            self.body,
        )
    }

    fn path_element(&mut self, class: &str, data: &str, attributes: &str) {
        if !data.is_empty() {
            let _ = writeln!(self.body, r#"<path class="{}"{attributes} d="{data}"/>"#, class_names(class));
        }
    }

    /// Path data for connected points, less any that round to the one before.
    fn run(&self, points: impl IntoIterator<Item = Vec2>) -> String {
        let mut points: Vec<String> = points.into_iter().map(|point| self.point(point)).collect();
        points.dedup();
        let lead = |index| if index == 0 { "M" } else { line_break(index, " ") };
        points.iter().enumerate().flat_map(|(index, point)| [lead(index), point]).collect()
    }

    fn point(&self, point: Vec2) -> String {
        format!("{},{}", self.number(point.x), self.number(point.y))
    }

    fn number(&self, value: f32) -> String {
        let scale = f64::from(10_u32.pow(self.decimals as u32));
        // Adding zero turns -0 into 0.
        ((f64::from(value) * scale).round_ties_even() / scale + 0.0).to_string()
    }
}

fn line_break(index: usize, otherwise: &'static str) -> &'static str {
    if index > 0 && index.is_multiple_of(POINTS_A_LINE) { "\n" } else { otherwise }
}

/// Names as CSS identifiers. Any other character is spelt by its number, so two names never become one.
fn class_names(names: &str) -> String {
    let mut safe = String::with_capacity(names.len());
    for letter in names.chars() {
        let starts_a_name = safe.is_empty() || safe.ends_with(' ');
        match letter {
            'a'..='z' | 'A'..='Z' | '_' | ' ' => safe.push(letter),
            '0'..='9' | '-' if !starts_a_name => safe.push(letter),
            _ => safe += &format!("u{:x}-", u32::from(letter)),
        }
    }
    safe
}

/// `text` as XML content. Control characters cannot be written in XML at all, so they become spaces.
fn escaped(text: &str) -> String {
    let unwritable = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(unwritable, " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_text_stays_text() {
        let mut drawing = Drawing::new("</title>", Vec2::ZERO, Vec2::ONE, 1);
        drawing.class("1\"}", "fill:red");
        drawing.text("1\"}", Vec2::ZERO, "<b>&\u{1}");
        let svg = drawing.finish();
        assert!(svg.contains(".u31-u22-u7d-{fill:red}") && svg.contains("<title>&lt;/title&gt;</title>"), "{svg}");
        assert!(svg.contains(r#"<text class="u31-u22-u7d-" x="0" y="0">&lt;b&gt;&amp; </text>"#), "{svg}");
    }

    #[test]
    fn numbers_are_short_and_repeated_points_go() {
        let mut drawing = Drawing::new("", Vec2::ZERO, Vec2::ONE, 1);
        drawing.polygon("a", [Vec2::new(-0.01, 10.0), Vec2::new(0.01, 10.02), Vec2::new(2.54, 100.0)]);
        assert!(drawing.finish().contains(r#"d="M0,10 2.5,100Z""#));
    }
}
