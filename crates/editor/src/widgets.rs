//! Controls that several panels share.

use std::ops::RangeInclusive;

use egui::text::CCursorRange;
use egui::text_edit::TextEditOutput;
use egui::{ComboBox, DragValue, Pos2, Rect, Slider, SliderClamping, TextEdit, Ui};
use ridgeline_document::limits;

/// All of a texture, in its own coordinates.
pub(crate) const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));

/// A height that is automatic until its box is ticked, and then starts at `usual_m`.
pub(crate) fn optional_height(
    ui: &mut Ui,
    label: &str,
    tooltip: &str,
    height_m: &mut Option<f32>,
    usual_m: f32,
    allowed_m: RangeInclusive<f32>,
) {
    optional(ui, label, tooltip, height_m, usual_m, |height_m| {
        let size_m = height_m.abs();
        metres(height_m, allowed_m)
            .speed((0.01 * size_m).clamp(0.1, 5.0))
            .max_decimals(usize::from(size_m < 100.0))
    });
}

/// A number that is automatic until its box is ticked, and then starts at `usual`.
pub(crate) fn optional(
    ui: &mut Ui,
    label: &str,
    tooltip: &str,
    value: &mut Option<f32>,
    usual: f32,
    field: impl FnOnce(&mut f32) -> DragValue<'_>,
) {
    ui.horizontal(|ui| {
        let mut is_set = value.is_some();
        if ui.checkbox(&mut is_set, label).on_hover_text(tooltip).changed() {
            *value = is_set.then_some(usual);
        }
        at_right(ui, |ui| match value {
            Some(value) => ui.add(field(value)).accessible_name(format!("{label} to")),
            None => ui.weak("automatic"),
        });
    });
}

/// A slider of whole numbers.
pub(crate) fn whole(value: &mut f32, range: RangeInclusive<f32>) -> Slider<'_> {
    Slider::new(value, range).step_by(1.0).custom_formatter(|value, _| format!("{value:.0}"))
}

pub(crate) fn degrees(angle_deg: &mut f32, range_deg: RangeInclusive<f32>) -> Slider<'_> {
    whole(angle_deg, range_deg).suffix("°")
}

/// A number of metres to drag or type. A value from a file is left as it is until the user changes it.
pub(crate) fn metres(value_m: &mut f32, allowed_m: RangeInclusive<f32>) -> DragValue<'_> {
    let number =
        |text: &str| text.trim().trim_end_matches('m').trim().parse().ok().filter(|&n: &f64| n.is_finite());
    let value = DragValue::new(value_m).range(allowed_m).clamp_existing_to_range(false).custom_parser(number);
    value.speed(5.0).max_decimals(0).suffix(" m").update_while_editing(false)
}

/// A side of the map, which is kept in metres and shown in kilometres.
pub(crate) fn kilometres(length_m: &mut f32) -> DragValue<'_> {
    let in_metres = |text: &str| {
        let length_km: f64 = text.trim().trim_end_matches("km").trim().parse().ok()?;
        length_km.is_finite().then_some((1000.0 * length_km).round())
    };
    let speed_m = 0.005 * *length_m;
    let value = DragValue::new(length_m).range(limits::EXTENT_M).custom_parser(in_metres);
    let value = value.speed(speed_m).max_decimals(0).suffix(" km").update_while_editing(false);
    // Two of them share a row, which has room for about four digits each.
    value.custom_formatter(|length_m, _| {
        let step_m = if length_m < 100_000.0 { 10.0 } else { 1000.0 };
        ((length_m / step_m).round() * step_m / 1000.0).to_string()
    })
}

/// A label, with the controls that it names at the right.
pub(crate) fn row<R>(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal(|ui| {
        let label = ui.label(label);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.label_inputs_by(label.id, controls)
        })
        .inner
    });
    row.inner
}

/// A row with a list to pick one of `choices` from.
pub(crate) fn picker<T: Copy + PartialEq>(
    ui: &mut Ui,
    label: &str,
    picked: &mut T,
    choices: &[T],
    name: fn(T) -> &'static str,
) {
    row(ui, label, |ui| {
        ComboBox::from_id_salt(label).selected_text(name(*picked)).width(146.0).show_ui(ui, |ui| {
            for &choice in choices {
                ui.selectable_value(picked, choice, name(choice));
            }
        });
    });
}

/// Gives a field the keyboard, with `range` selected. That must follow its showing, in which a click
/// elsewhere takes both away.
pub(crate) fn select_text(ui: &Ui, mut field: TextEditOutput, range: CCursorRange) {
    field.state.cursor.set_char_range(Some(range));
    field.state.store(ui.ctx(), field.response.id);
    // Asking again would give Tab back to the window for a frame.
    if !ui.memory(|memory| memory.has_focus(field.response.id)) {
        field.response.request_focus();
    }
}

pub(crate) fn at_right<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) {
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), contents);
}

/// Returns whether the user moved it.
pub(crate) fn slider(ui: &mut Ui, label: &str, tooltip: &str, slider: Slider<'_>) -> bool {
    labelled(ui, label, tooltip, slider.clamping(SliderClamping::Edits).fixed_decimals(2))
}

/// A slider over `usual_m`, into which any length may be typed in metres or with "km".
pub(crate) fn length_slider(
    ui: &mut Ui,
    label: &str,
    tooltip: &str,
    length_m: &mut f32,
    usual_m: RangeInclusive<f32>,
) -> bool {
    let in_metres = |text: &str| {
        let (number, unit_m) = text
            .trim()
            .strip_suffix("km")
            .map_or((text.trim().trim_end_matches('m'), 1.0), |it| (it, 1000.0));
        number.trim().parse().ok().map(|length: f64| length * unit_m).filter(|it| it.is_finite() && *it > 0.0)
    };
    let slider = Slider::new(length_m, usual_m)
        .logarithmic(true)
        .clamping(SliderClamping::Never)
        .update_while_editing(false);
    let text = |length_m: f64, _| match length_m {
        ..9.95 => format!("{length_m:.1} m"),
        ..999.5 => format!("{length_m:.0} m"),
        ..99_950.0 => format!("{:.1} km", length_m / 1000.0),
        _ => format!("{:.0} km", length_m / 1000.0),
    };
    labelled(ui, label, tooltip, slider.custom_formatter(text).custom_parser(in_metres))
}

fn labelled(ui: &mut Ui, label: &str, tooltip: &str, slider: Slider<'_>) -> bool {
    const LABEL_PX: f32 = 76.0;
    const VALUE_PX: f32 = 64.0;
    let mut moved = false;
    ui.horizontal(|ui| {
        ui.spacing_mut().slider_width = ui.available_width() - LABEL_PX - VALUE_PX;
        ui.spacing_mut().item_spacing.x = 4.0;
        let label = ui.label(label).on_hover_text(tooltip);
        ui.add_space((LABEL_PX - label.rect.width()).max(0.0));
        ui.label_inputs_by(label.id, |ui| moved = ui.add(slider).changed());
    });
    moved
}

/// A row with a field for a name, and what it holds once it is left.
pub(crate) fn typed_text(
    ui: &mut Ui,
    label: &str,
    id: egui::Id,
    own: &str,
    field: impl FnOnce(&mut String) -> TextEdit<'_>,
) -> Option<String> {
    let (mut text, mut typed) =
        (ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| own.into()), None);
    row(ui, label, |ui| {
        let response = ui.add(field(&mut text).id(id).desired_width(138.0)).accessible_name(label);
        if response.lost_focus() {
            typed = Some(text.trim().to_owned()).filter(|text| text != own);
        } else if response.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, text));
        }
    });
    typed
}

/// Where a `position` from 0 to 1 across the map lies, when that is drawn in `map`.
pub(crate) fn on_screen(map: Rect, position: glam::Vec2) -> Pos2 {
    map.lerp_inside(egui::vec2(position.x, position.y))
}
