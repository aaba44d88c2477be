//! The window that sets how the 3D view shows the land.

use egui::{Rect, Slider, Ui};
use ridgeline_document::History;
use ridgeline_render::{Climate, Look, Mode, Palette};
use ridgeline_terrain::Bands;

use crate::theme::{self, section};
use crate::widgets::{degrees, slider, whole};
use crate::words::climate_label;

const WIDTH_PX: f32 = 290.0;

/// It first opens beside the 3D `view`, so as not to hide it. All but the `mode` is the document's.
pub(super) fn window(
    ctx: &egui::Context,
    is_open: &mut bool,
    view: Rect,
    mode: &mut Mode,
    history: &mut History,
) {
    let fits_left = view.left() > theme::TOOL_PANEL_PX + WIDTH_PX;
    let left =
        if fits_left { view.left() - WIDTH_PX - 3.0 * theme::GAP_PX } else { view.right() + theme::GAP_PX };
    let (mut appearance, shown) = (history.document().appearance, history.document().palette());
    let bands = history.ground().map(|ground| ground.bands);
    let window = egui::Window::new("Look of the 3D view").open(is_open).collapsible(false).resizable(false);
    window.default_pos([left, view.top() + theme::GAP_PX]).default_width(WIDTH_PX).show(ctx, |ui| {
        ui.set_width(WIDTH_PX);
        ui.horizontal(|ui| {
            for (choice, label) in Mode::ALL.into_iter().zip(["Natural", "Clay", "Contour", "Wireframe"]) {
                ui.selectable_value(mode, choice, label);
            }
        });
        look_controls(ui, &mut appearance.look);
        ui.separator();
        ui.add_enabled_ui(*mode == Mode::Natural, |ui| {
            palette_controls(ui, &mut appearance.palette, shown, bands)
        });
    });
    if appearance != history.document().appearance {
        history.edit().appearance = appearance;
    }
}

fn palette_controls(ui: &mut Ui, chosen: &mut Option<Palette>, shown: Palette, bands: Option<Bands>) {
    section(ui, "Palette");
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.selectable_value(chosen, None, "By style");
        for climate in Climate::ALL {
            ui.selectable_value(chosen, Some(climate.palette()), climate_label(climate));
        }
    });
    let mut palette = shown;
    let Palette { tree_line, snow_line, banding, woodland, tree_height_m, .. } = &mut palette;
    let lines = [
        ("Tree line", "Where forest ends.", tree_line),
        ("Snow line", "Where snow starts. At the far right there is none.", snow_line),
    ];
    for ((label, tooltip, altitude), bands) in lines.into_iter().zip(bands.iter().cycle()) {
        let (mut height_m, [lowest, highest]) =
            (bands.height_m(*altitude), [*Palette::LINES.start(), *Palette::LINES.end()]);
        let heights_m = Slider::new(&mut height_m, bands.height_m(lowest)..=bands.height_m(highest));
        if slider(
            ui,
            label,
            tooltip,
            heights_m.custom_formatter(|height_m, _| format!("{height_m:.0}")).suffix(" m"),
        ) {
            *altitude = bands.altitude(height_m).clamp(lowest, highest);
        }
    }
    slider(
        ui,
        "Rock beds",
        "How strongly the layers in cliffs show.",
        Slider::new(banding, Palette::BANDINGS),
    );
    slider(ui, "Woodland", "How much of the land has trees.", Slider::new(woodland, 0.0..=1.0));
    let height = whole(tree_height_m, Palette::TREE_HEIGHTS_M).suffix(" m");
    slider(ui, "Trees", "How tall they grow. At the far left there are none.", height);
    let Palette { meadow, upland, forest, rock, strata, sand, .. } = &mut palette;
    let colours = [meadow, upland, forest, rock, strata, sand];
    let names = ["Meadow", "Upland", "Forest", "Rock", "Strata", "Sand"];
    egui::Grid::new("colours").min_col_width(0.0).spacing([4.0, 5.0]).show(ui, |ui| {
        for (index, (colour, name)) in colours.into_iter().zip(names).enumerate() {
            ui.color_edit_button_srgb(colour).accessible_name(format!("{name} colour"));
            ui.label(name);
            if index % 3 == 2 {
                ui.end_row();
            }
        }
    });
    if palette != shown {
        *chosen = Some(palette);
    }
}

fn look_controls(ui: &mut Ui, Look { exaggeration, sun_bearing_deg, sun_height_deg }: &mut Look) {
    let times = Slider::new(exaggeration, Look::EXAGGERATIONS).logarithmic(true).suffix("×");
    slider(ui, "Heights", "How much taller than life the land is shown.", times);
    slider(
        ui,
        "Sun from",
        "Its bearing, clockwise from north.",
        degrees(sun_bearing_deg, Look::SUN_BEARINGS_DEG),
    );
    slider(
        ui,
        "Sun height",
        "A low sun is warm, and casts long shadows.",
        degrees(sun_height_deg, Look::SUN_HEIGHTS_DEG),
    );
}
