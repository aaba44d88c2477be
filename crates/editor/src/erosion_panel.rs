//! The sliders that wear the land down.

use egui::{Slider, Ui};
use ridgeline_document::History;
use ridgeline_terrain::Erosion;

use crate::theme::section;
use crate::widgets::slider;

pub(crate) fn show(ui: &mut Ui, history: &mut History) {
    section(ui, "Erosion");
    let mut erosion = history.document().erosion;
    for (label, tooltip, strength) in [
        ("Thermal", "Steep ground crumbles, and slides into even slopes.", &mut erosion.thermal),
        (
            "Hydraulic",
            "Rain deepens the valleys, and leaves their soil on the plains.",
            &mut erosion.hydraulic,
        ),
    ] {
        slider(ui, label, tooltip, Slider::new(strength, Erosion::STRENGTHS));
    }
    if erosion != history.document().erosion {
        history.edit().erosion = erosion;
    }
}
