//! Every colour and spacing of the interface.

use egui::{Color32, CornerRadius, FontId, Frame, Margin, RichText, ScrollArea, Stroke, TextStyle, Ui, vec2};
use ridgeline_document::StrokeKind;
use ridgeline_script::{Highlight, Severity};
use ridgeline_terrain::Class;

use crate::preferences::Theme;
use crate::tools::Touch;

pub(crate) const TOOL_PANEL_PX: f32 = 240.0;
pub(crate) const SCRIPT_PANEL_PX: f32 = 380.0;
pub(crate) const DIALOG_PX: f32 = 460.0;
pub(crate) const WIDE_DIALOG_PX: f32 = 700.0;
pub(crate) const GAP_PX: f32 = 10.0;

/// The colours that differ between the light and the dark theme. Panels read them from egui's visuals.
struct ThemeColours {
    /// Behind the map.
    desk: Color32,
    panel: Color32,
    control: Color32,
    control_hovered: Color32,
    accent: Color32,
    on_accent: Color32,
    text: Color32,
    faint_text: Color32,
    problem: Color32,
}

const DARK: ThemeColours = ThemeColours {
    desk: DESK,
    panel: Color32::from_rgb(30, 33, 39),
    control: Color32::from_rgb(48, 53, 62),
    control_hovered: Color32::from_rgb(64, 70, 82),
    accent: Color32::from_rgb(44, 98, 150),
    on_accent: Color32::WHITE,
    text: TEXT,
    faint_text: Color32::from_rgb(152, 160, 172),
    problem: Color32::from_rgb(255, 140, 115),
};

const LIGHT: ThemeColours = ThemeColours {
    desk: Color32::from_rgb(214, 218, 224),
    panel: Color32::from_rgb(244, 245, 247),
    control: Color32::from_rgb(222, 226, 232),
    control_hovered: Color32::from_rgb(204, 210, 220),
    accent: Color32::from_rgb(166, 204, 244),
    on_accent: Color32::from_rgb(8, 34, 66),
    text: Color32::from_rgb(28, 32, 40),
    faint_text: Color32::from_rgb(88, 96, 110),
    problem: Color32::from_rgb(184, 48, 20),
};

// What lies on a picture is the same in both themes.
pub(crate) const DESK: Color32 = Color32::from_rgb(18, 20, 24);
pub(crate) const TEXT: Color32 = Color32::from_rgb(222, 226, 232);
pub(crate) const SCRIM: Color32 = Color32::from_black_alpha(165);
pub(crate) const STREAM: Color32 = Color32::from_rgb(64, 132, 176);
pub(crate) const ROAD: Color32 = Color32::from_rgb(250, 236, 200);
pub(crate) const BRIDGE: Color32 = Color32::from_rgb(84, 66, 54);
pub(crate) const BUILDING: Color32 = Color32::from_rgb(150, 58, 42);
pub(crate) const FOREST: Color32 = Color32::from_rgb(44, 130, 62);
pub(crate) const CONTOUR: Color32 = Color32::from_rgb(75, 41, 14);
pub(crate) const TOO_STEEP: Color32 = Color32::from_rgb(232, 40, 36);
pub(crate) const STEEP: Color32 = Color32::from_rgb(255, 200, 40);
pub(crate) const REACHED: Color32 = Color32::from_rgb(40, 230, 190);
pub(crate) const FLAW: Color32 = Color32::from_rgb(255, 60, 220);

pub(crate) fn touch_colour(touch: Touch) -> Color32 {
    match touch {
        Touch::Flatten | Touch::Ramp => Color32::from_rgb(255, 226, 120),
        Touch::Lock => Color32::from_rgb(214, 130, 255),
        Touch::Paint => Color32::from_rgb(236, 160, 110),
        _ => Color32::from_rgb(225, 245, 255),
    }
}

pub(crate) fn stroke_colour(kind: StrokeKind) -> Color32 {
    match kind {
        StrokeKind::Ridge => Color32::from_rgb(255, 112, 84),
        StrokeKind::River => Color32::from_rgb(72, 170, 255),
        StrokeKind::Peak => Color32::from_rgb(120, 230, 130),
        StrokeKind::Basin => Color32::from_rgb(240, 200, 96),
        StrokeKind::Lake => Color32::from_rgb(120, 230, 235),
        StrokeKind::Coast => Color32::from_rgb(250, 240, 215),
        StrokeKind::Cliff | StrokeKind::SeaCliff | StrokeKind::Plateau => Color32::from_rgb(255, 170, 70),
        StrokeKind::Volcano => Color32::from_rgb(255, 90, 70),
        StrokeKind::Dunes | StrokeKind::Beach => Color32::from_rgb(255, 232, 130),
        StrokeKind::Rocks => Color32::from_rgb(200, 204, 214),
        StrokeKind::Stamp | StrokeKind::Region => Color32::from_rgb(240, 150, 230),
    }
}

pub(crate) fn class_colour(class: Class) -> Color32 {
    match class {
        Class::Sealevel => Color32::from_rgb(72, 146, 210),
        Class::Lowland => Color32::from_rgb(112, 172, 98),
        Class::Mountain => Color32::from_rgb(214, 150, 100),
    }
}

pub(crate) fn realism_colour(realism: f32) -> Color32 {
    Color32::from_rgb(226, 110, 90).lerp_to_gamma(Color32::from_rgb(80, 190, 170), realism)
}

pub(crate) fn highlight_colour(ui: &Ui, highlight: Highlight) -> Color32 {
    match highlight {
        Highlight::Keyword => on_desk(ui, [110, 180, 255], [14, 76, 168]),
        Highlight::Attribute => on_desk(ui, [200, 166, 250], [108, 48, 164]),
        Highlight::Number => ui.visuals().strong_text_color(),
        Highlight::Word => on_desk(ui, [150, 214, 140], [24, 104, 40]),
        Highlight::Comment => ui.visuals().weak_text_color(),
    }
}

pub(crate) fn severity_colour(ui: &Ui, severity: Severity) -> Color32 {
    match severity {
        Severity::Warning => on_desk(ui, [240, 200, 96], [130, 84, 0]),
        Severity::Error => ui.visuals().error_fg_color,
    }
}

/// The first colour in the dark theme, and the second in the light.
fn on_desk(ui: &Ui, dark: [u8; 3], light: [u8; 3]) -> Color32 {
    let [red, green, blue] = if ui.visuals().dark_mode { dark } else { light };
    Color32::from_rgb(red, green, blue)
}

pub(crate) fn install(ctx: &egui::Context) {
    ctx.style_mut_of(egui::Theme::Dark, |style| DARK.dress(style));
    ctx.style_mut_of(egui::Theme::Light, |style| LIGHT.dress(style));
}

pub(crate) fn choose(ctx: &egui::Context, theme: Theme) {
    ctx.set_theme(match theme {
        Theme::Dark => egui::ThemePreference::Dark,
        Theme::Light => egui::ThemePreference::Light,
        Theme::System => egui::ThemePreference::System,
    });
}

impl ThemeColours {
    fn dress(&self, style: &mut egui::Style) {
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
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
            (self.panel, self.panel, self.desk);
        visuals.weak_text_color = Some(self.faint_text);
        visuals.error_fg_color = self.problem;
        visuals.selection.bg_fill = self.accent;
        visuals.selection.stroke = Stroke::new(1.0, self.on_accent);
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = self.text;
        widgets.noninteractive.bg_stroke.color = self.control;
        widgets.inactive.fg_stroke.color = self.text;
        for (state, fill) in
            [(&mut widgets.inactive, self.control), (&mut widgets.hovered, self.control_hovered)]
        {
            (state.bg_fill, state.weak_bg_fill, state.corner_radius) = (fill, fill, CornerRadius::same(4));
        }
    }
}

pub(crate) fn small() -> FontId {
    FontId::proportional(12.0)
}

pub(crate) fn panel_frame(ui: &Ui) -> Frame {
    Frame::new().fill(ui.visuals().panel_fill).inner_margin(GAP_PX)
}

/// Leaves its right margin to [`scrolled`].
pub(crate) fn scrolled_panel_frame(ui: &Ui) -> Frame {
    panel_frame(ui).inner_margin(Margin { right: 0, ..Margin::from(GAP_PX) })
}

/// Has its bar in a margin, clear of the controls.
pub(crate) fn scrolled() -> ScrollArea {
    ScrollArea::vertical().content_margin(Margin { right: GAP_PX as i8, ..Margin::ZERO })
}

pub(crate) fn bar_frame(ui: &Ui) -> Frame {
    panel_frame(ui).inner_margin(Margin::symmetric(GAP_PX as i8, 4))
}

pub(crate) fn dialog_frame(style: &egui::Style) -> Frame {
    Frame::popup(style).inner_margin(1.6 * GAP_PX)
}

/// The title of a group of controls.
pub(crate) fn section(ui: &mut Ui, title: &str) {
    ui.label(RichText::new(title.to_uppercase()).small().weak().extra_letter_spacing(0.8));
}
