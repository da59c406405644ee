//! The tuning panel, down the left of the screen.

use egui::{
    Align, Button, Color32, DragValue, Id, Label, LayerId, Layout, Order, Painter, Rect, RichText, ScrollArea, Slider,
    SliderClamping, TextStyle, Ui, UiBuilder, vec2,
};
use indexmap::IndexMap;
use paddock_formats::motion::{Motion, SpecSheet};
use paddock_formats::vehicle::Vehicle;

use super::{ACCENT, BAD, DIM, GOOD, TEXT, panel};
use crate::game::{TuneRequest, Tuning, sentence};
use crate::tuning::{Knob, Tune, Unit};

/// All in points.
const WIDTH: f32 = 424.0;
const EDGE: f32 = 10.0;
const PADDING: f32 = 14.0;
const ROW: f32 = 20.0;
/// Of a knob's label, slider and value.
const COLUMNS: [f32; 3] = [122.0, 132.0, 82.0];
/// Of the recipe's lines with the buttons under them, and of the figures above those.
const FOOT: f32 = 176.0;
const SHEET: f32 = 58.0;

/// A figure of the spec sheet: its name, and its text.
type Figure = (&'static str, fn(&SpecSheet) -> String);

const FIGURES: [Figure; 5] = [
    ("Top speed", |sheet| format!("{:.0} km/h", sheet.top_speed * 3.6)),
    ("Power", |sheet| format!("{:.0} kW", sheet.peak_power / 1000.0)),
    ("Grip", |sheet| format!("{:.2} g", sheet.grip)),
    ("Braking", |sheet| format!("{:.2} g", sheet.braking)),
    ("Tips at", |sheet| sheet.rollover_threshold.map_or("-".to_owned(), |threshold| format!("{threshold:.2} g"))),
];

/// Returns what the player asked for.
pub(crate) fn show(painter: &Painter, asset: &str, tune: &Tune, tuning: &Tuning) -> Vec<TuneRequest> {
    let screen = painter.clip_rect().shrink(EDGE);
    let frame = Rect::from_min_size(screen.min, vec2(WIDTH, screen.height()));
    (0..3).for_each(|_| panel(painter, frame));
    let (upper, foot) = frame.shrink(PADDING).split_top_bottom_at_y(frame.bottom() - PADDING - FOOT);
    let (upper, sheet) = upper.split_top_bottom_at_y(upper.bottom() - SHEET);
    let mut requests = Vec::new();
    pages(&mut area(painter, "knobs", upper), asset, tune, tuning, &mut requests);
    figures(&mut area(painter, "figures", sheet.shrink2(vec2(0.0, 3.0))), tune);
    hand_over(&mut area(painter, "lines", foot), tune, tuning, &mut requests);
    requests
}

/// Unlike egui's windows, it is drawn in full on its first frame, which may be the only one.
fn area(painter: &Painter, name: &str, rect: Rect) -> Ui {
    let layer = LayerId::new(Order::Background, LayerId::background().id);
    let mut ui = Ui::new(painter.ctx().clone(), Id::unique(name), UiBuilder::new().layer_id(layer).max_rect(rect));
    ui.set_clip_rect(rect.expand(2.0));
    let style = ui.style_mut();
    style.visuals = egui::Visuals::dark();
    style.visuals.override_text_color = Some(TEXT);
    style.visuals.selection.bg_fill = Color32::from_rgb(150, 108, 16);
    style.visuals.widgets.inactive.bg_fill = Color32::from_rgb(74, 82, 96);
    style.visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(46, 53, 66);
    style.interaction.selectable_labels = false;
    style.spacing.scroll = egui::style::ScrollStyle::solid();
    style.spacing.item_spacing = vec2(6.0, 3.0);
    style.spacing.slider_width = COLUMNS[1];
    style.animation_time = 0.0;
    style.text_styles.values_mut().for_each(|font| font.size = 13.5);
    style.text_styles.entry(TextStyle::Monospace).and_modify(|font| font.size = 12.0);
    ui
}

fn pages(ui: &mut Ui, asset: &str, tune: &Tune, tuning: &Tuning, requests: &mut Vec<TuneRequest>) {
    ui.add(Label::new(RichText::new(format!("Tuning {asset}")).size(20.0)).truncate());
    let sections: std::collections::BTreeSet<_> = tune.knobs().iter().map(|knob| knob.section).collect();
    let Some(open) = sections.get(&tuning.section).or(sections.first()).copied() else {
        ui.label("It has nothing to tune. If it is from an older build, rebuild it.");
        return;
    };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().button_padding.x = 3.0;
        for section in sections {
            let is_changed = tune.knobs().iter().any(|knob| knob.section == section && knob.turned);
            let colour = if is_changed && section != open { ACCENT } else { TEXT };
            let text = RichText::new(format!("{section:?}")).size(12.5).color(colour);
            if ui.selectable_label(section == open, text).clicked() {
                requests.push(TuneRequest::Open(section));
            }
        }
    });
    ui.separator();
    let mut headings: IndexMap<&str, Vec<&Knob>> = IndexMap::new();
    for knob in tune.knobs().iter().filter(|knob| knob.section == open) {
        headings.entry(&knob.heading).or_default().push(knob);
    }
    ScrollArea::vertical().id_salt(open as u8).auto_shrink(false).show(ui, |ui| {
        for (heading, knobs) in headings {
            if !heading.is_empty() {
                ui.add_space(3.0);
                ui.label(RichText::new(sentence(heading)).color(DIM).size(12.0));
            }
            for knob in knobs {
                let turned = ui.push_id(&knob.name, |ui| ui.horizontal(|ui| row(ui, knob)).inner).inner;
                requests.extend(turned.map(|value| TuneRequest::Set(knob.name.clone(), value)));
            }
        }
    });
}

/// The value that the player has turned it to.
fn row(ui: &mut Ui, knob: &Knob) -> Option<f64> {
    let label = RichText::new(sentence(&knob.label)).color(if knob.turned { ACCENT } else { TEXT });
    ui.allocate_ui_with_layout(vec2(COLUMNS[0], ROW), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(COLUMNS[0]);
        ui.add(Label::new(label).truncate()).on_hover_text(format!("tune {}", knob.name));
    });
    let mut value = knob.value;
    if knob.unit == Unit::SWITCH {
        let mut on = value != 0.0;
        return ui.checkbox(&mut on, "").changed().then_some(f64::from(on));
    }
    let (travel, step) = knob.travel();
    let slider = Slider::new(&mut value, travel).show_value(false).trailing_fill(true).smart_aim(false);
    let mut changed = ui.add(slider.clamping(SliderClamping::Never)).changed();
    if changed {
        value = ((value / step).round() * step).min(*knob.limits.end()).max(*knob.limits.start());
    }
    let field = DragValue::new(&mut value).speed(step).update_while_editing(false);
    let field = field.custom_formatter(|value, _| knob.unit.text(value)).custom_parser(|it| knob.unit.read(it).ok());
    changed |= ui.add_sized([COLUMNS[2], ROW - 2.0], field).changed();
    let undo = format!("Back to {}", knob.unit.text(knob.built));
    if knob.turned && ui.add(Button::new("×").small()).on_hover_text(undo).clicked() {
        return Some(knob.built);
    }
    (changed && value != knob.value).then_some(value)
}

/// What follows from the knobs by formula.
fn figures(ui: &mut Ui, tune: &Tune) {
    let sheet = |vehicle: &Vehicle| match &vehicle.motion {
        Motion::Wheeled(car) => Some(car.spec_sheet.clone()),
        _ => None,
    };
    let Some((now, built)) = sheet(tune.vehicle()).zip(sheet(tune.built())) else { return };
    ui.separator();
    ui.columns(FIGURES.len(), |columns| {
        for (ui, (name, text)) in columns.iter_mut().zip(FIGURES) {
            ui.label(RichText::new(name).color(DIM).size(12.0));
            let colour = if text(&now) == text(&built) { TEXT } else { ACCENT };
            ui.label(RichText::new(text(&now)).color(colour)).on_hover_text(format!("As built: {}", text(&built)));
        }
    });
}

fn hand_over(ui: &mut Ui, tune: &Tune, tuning: &Tuning, requests: &mut Vec<TuneRequest>) {
    let has_changes = !tune.changes().is_empty();
    ui.horizontal(|ui| {
        let can_save = has_changes && tuning.saver.is_some() && !tuning.is_saving();
        for (text, enabled, request) in [
            (if tuning.is_saving() { "Saving..." } else { "Save to recipe" }, can_save, TuneRequest::Save),
            ("Print lines", has_changes, TuneRequest::Print),
            ("Reset all", has_changes, TuneRequest::ResetAll),
        ] {
            if ui.add_enabled(enabled, Button::new(text).min_size(vec2(112.0, 24.0))).clicked() {
                requests.push(request);
            }
        }
    });
    ui.add_space(3.0);
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        ui.set_max_width(WIDTH - 3.0 * PADDING);
        if let Some(status) = &tuning.status {
            let (Ok(text) | Err(text)) = status;
            ui.add(Label::new(RichText::new(sentence(text)).color(if status.is_ok() { GOOD } else { BAD })).wrap());
        }
        if has_changes {
            ui.add(Label::new(RichText::new(tune.lines()).monospace()).wrap());
        } else {
            let hint = "Drag a slider, or click a value and type. The keys still drive; hold the right button to look.";
            ui.add(Label::new(RichText::new(hint).color(DIM)).wrap());
        }
    });
}
