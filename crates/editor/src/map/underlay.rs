//! The picture that lies under the strokes.

use std::path::Path;
use std::sync::Arc;

use egui::{Color32, ColorImage, Painter, Rect, TextureHandle};
use image::RgbaImage;
use ridgeline_document::Underlay;
use ridgeline_formats::{Artwork, unpack_picture};

use super::marks;
use crate::widgets::WHOLE_TEXTURE;
use crate::words::file_name;

/// The picture that was last shown, and its texture unless it is damaged.
#[derive(Default)]
pub(super) struct UnderlayView(Option<(Arc<Vec<u8>>, Option<TextureHandle>)>);

impl UnderlayView {
    /// It is stretched over the map, as the strokes that are found in a picture are.
    pub(super) fn paint(&mut self, painter: &Painter, map: Rect, underlay: Option<&Underlay>) {
        self.0.take_if(|(shown, _)| underlay.is_none_or(|it| !Arc::ptr_eq(shown, &it.picture)));
        let Some(Underlay { name, picture, opacity }) = underlay else { return };
        let load = |pixels| {
            painter.ctx().load_texture("underlay", colour_image(&pixels), egui::TextureOptions::LINEAR)
        };
        match self.0.get_or_insert_with(|| (Arc::clone(picture), unpack_picture(picture).ok().map(load))) {
            (_, Some(texture)) => {
                _ = painter.image(texture.id(), map, WHOLE_TEXTURE, Color32::WHITE.gamma_multiply(*opacity))
            }
            (_, None) => marks::caption(
                painter,
                map.center_top(),
                egui::Align2::CENTER_TOP,
                &format!("The copy of {name} is damaged."),
            ),
        }
    }
}

pub(crate) fn underlay_of(path: &Path, artwork: &Artwork) -> Underlay {
    Underlay {
        name: file_name(path),
        picture: Arc::new(artwork.packed()),
        opacity: Underlay::DEFAULT_OPACITY,
    }
}

pub(crate) fn colour_image(pixels: &RgbaImage) -> ColorImage {
    ColorImage::from_rgba_unmultiplied([pixels.width(), pixels.height()].map(|side| side as usize), pixels)
}
