//! The terminal's picture of an audition: tachometer, level, spectrum, inputs and messages.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Gauge, Paragraph, Sparkline, Wrap};

use super::controls::{Controls, HELP};
use crate::spectrum::{Analyser, decibels, pitch};

/// The samples that the level and spectrum are taken from.
pub(super) const RECENT: usize = 4096;
/// The bottom of the level meter and of the spectrum, in decibels.
const FLOORS: [f64; 2] = [-60.0, -80.0];

pub(super) struct View<'a> {
    pub(super) title: String,
    pub(super) controls: &'a Controls,
    pub(super) recent: &'a [f32],
    pub(super) analyser: &'a Analyser,
    pub(super) message: &'a str,
    pub(super) failed: bool,
}

impl View<'_> {
    pub(super) fn draw(&self, frame: &mut Frame) {
        let tachometer_rows = if self.controls.value("rpm").is_some() { 3 } else { 0 };
        let message_rows = self.message.lines().count().clamp(1, 12) as u16;
        let rows = [1, tachometer_rows, 3].map(Constraint::Length).into_iter().chain([Constraint::Fill(1)]);
        let [title, tachometer, level, middle, message, help] =
            Layout::vertical(rows.chain([message_rows, 3].map(Constraint::Length))).areas(frame.area());
        let [spectrum, inputs] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(28)]).areas(middle);

        frame.render_widget(Line::from(self.title.as_str()).bold(), title);
        frame.render_widget(self.tachometer(), tachometer);
        frame.render_widget(self.level(), level);
        frame.render_widget(self.spectrum(spectrum.width.saturating_sub(2)), spectrum);
        frame.render_widget(self.inputs(inputs.height.saturating_sub(2)), inputs);
        frame.render_widget(
            Paragraph::new(self.message).fg(if self.failed { Color::Red } else { Color::Green }),
            message,
        );
        frame.render_widget(Paragraph::new(HELP).wrap(Wrap { trim: true }).dim(), help);
    }

    fn tachometer(&self) -> Gauge<'_> {
        let Controls { car, typed, dials, .. } = self.controls;
        let (rpm, held) = dials.get("rpm").map_or((0.0, false), |dial| (dial.value, dial.held));
        let gear = if car.gear == 0 { "neutral".to_owned() } else { format!("gear {}", car.gear) };
        let label = match typed.as_str() {
            "" => format!("{rpm:.0} RPM{}, {gear}", if held { " held" } else { "" }),
            _ => format!("hold at {typed}_"),
        };
        gauge("Tachometer", f64::from(rpm / car.redline / 1.05), label, rpm >= car.redline)
    }

    fn level(&self) -> Gauge<'_> {
        let peak = self.recent.iter().fold(0.0_f64, |peak, sample| peak.max(f64::from(sample * sample)));
        let mean = self.recent.iter().map(|sample| f64::from(sample * sample)).sum::<f64>() / RECENT as f64;
        let label = format!("peak {:.1} dB, RMS {:.1} dB", decibels(peak), decibels(mean));
        gauge("Level", 1.0 - decibels(peak) / FLOORS[0], label, decibels(peak) > -0.2)
    }

    fn spectrum(&self, columns: u16) -> Sparkline<'_> {
        let spectrum = self.analyser.around(self.recent, RECENT / 2);
        let edge = |column: u16| pitch(f64::from(column) / f64::from(columns));
        let bars = (0..columns)
            .map(|column| (decibels(spectrum.strongest(edge(column), edge(column + 1))) - FLOORS[1]) as u64);
        let block =
            Block::bordered().title("Spectrum").title_bottom("20 Hz").title_bottom(Line::from("630").centered());
        let block = block.title_bottom(Line::from("20 kHz").right_aligned());
        Sparkline::default().block(block).data(bars.collect::<Vec<_>>()).max(-FLOORS[1] as u64).fg(Color::Cyan)
    }

    fn inputs(&self, rows: u16) -> Paragraph<'_> {
        let lines = self.controls.dials.iter().enumerate().map(|(index, (name, dial))| {
            let value = if dial.input.trigger { "trigger".to_owned() } else { format!("{:.2}", dial.value) };
            let line = Line::from(format!("{name:<16.16}{value:>10}"));
            if index == self.controls.chosen { line.reversed() } else { line }
        });
        let hidden = (self.controls.chosen as u16 + 1).saturating_sub(rows);
        Paragraph::new(lines.collect::<Vec<_>>()).block(Block::bordered().title("Inputs")).scroll((hidden, 0))
    }
}

fn gauge(title: &str, share: f64, label: String, alarming: bool) -> Gauge<'_> {
    let style = Style::new().fg(if alarming { Color::Red } else { Color::Green });
    Gauge::default().block(Block::bordered().title(title)).ratio(share.clamp(0.0, 1.0)).label(label).gauge_style(style)
}
