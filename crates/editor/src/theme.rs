//! Every colour and spacing of the interface.

use egui::{Color32, CornerRadius, FontId, Frame, Margin, RichText, Stroke, TextStyle, Ui, vec2};
use ridgeline_document::StrokeKind;
use ridgeline_terrain::Class;

pub(crate) const TOOL_PANEL_WIDTH: f32 = 224.0;
pub(crate) const DIALOG_WIDTH: f32 = 460.0;
pub(crate) const GAP: f32 = 10.0;

/// Behind the map.
pub(crate) const DESK: Color32 = Color32::from_rgb(18, 20, 24);
const PANEL: Color32 = Color32::from_rgb(30, 33, 39);
const CONTROL: Color32 = Color32::from_rgb(48, 53, 62);
const CONTROL_HOVERED: Color32 = Color32::from_rgb(64, 70, 82);
pub(crate) const ACCENT: Color32 = Color32::from_rgb(44, 98, 150);
pub(crate) const TEXT: Color32 = Color32::from_rgb(222, 226, 232);
const FAINT_TEXT: Color32 = Color32::from_rgb(152, 160, 172);
pub(crate) const PROBLEM: Color32 = Color32::from_rgb(255, 140, 115);
/// Behind text and lines that lie on a picture.
pub(crate) const SCRIM: Color32 = Color32::from_black_alpha(165);

pub(crate) fn stroke_colour(kind: StrokeKind) -> Color32 {
    match kind {
        StrokeKind::Ridge => Color32::from_rgb(255, 112, 84),
        StrokeKind::River => Color32::from_rgb(72, 170, 255),
        StrokeKind::Peak => Color32::from_rgb(120, 230, 130),
        StrokeKind::Basin => Color32::from_rgb(240, 200, 96),
        StrokeKind::Lake => Color32::from_rgb(120, 230, 235),
        StrokeKind::Coast => Color32::from_rgb(250, 240, 215),
    }
}

pub(crate) fn class_colour(class: Class) -> Color32 {
    match class {
        Class::Sealevel => Color32::from_rgb(72, 146, 210),
        Class::Lowland => Color32::from_rgb(112, 172, 98),
        Class::Mountain => Color32::from_rgb(214, 150, 100),
    }
}

pub(crate) fn install(ctx: &egui::Context) {
    ctx.set_theme(egui::Theme::Dark);
    ctx.global_style_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Body, FontId::proportional(13.5)),
            (TextStyle::Button, FontId::proportional(13.5)),
            (TextStyle::Small, FontId::proportional(11.5)),
            (TextStyle::Monospace, FontId::monospace(12.0)),
        ]);
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(8.0, 5.0);
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.slider_width = 132.0;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, DESK);
        visuals.weak_text_color = Some(FAINT_TEXT);
        visuals.selection.bg_fill = ACCENT;
        visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = TEXT;
        widgets.noninteractive.bg_stroke.color = CONTROL;
        widgets.inactive.fg_stroke.color = TEXT;
        for (state, fill) in [(&mut widgets.inactive, CONTROL), (&mut widgets.hovered, CONTROL_HOVERED)] {
            (state.bg_fill, state.weak_bg_fill, state.corner_radius) = (fill, fill, CornerRadius::same(4));
        }
    });
}

pub(crate) fn panel_frame() -> Frame {
    Frame::new().fill(PANEL).inner_margin(GAP)
}

pub(crate) fn bar_frame() -> Frame {
    panel_frame().inner_margin(Margin::symmetric(GAP as i8, 4))
}

pub(crate) fn dialog_frame(style: &egui::Style) -> Frame {
    Frame::popup(style).inner_margin(1.6 * GAP)
}

/// The title of a group of controls.
pub(crate) fn section(ui: &mut Ui, title: &str) {
    ui.label(RichText::new(title.to_uppercase()).small().weak().extra_letter_spacing(0.8));
}
