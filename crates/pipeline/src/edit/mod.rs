//! Keeping the ground through an edit: new ground is generated, and taken only within the edit's reach.

mod backwater;
mod dams;
mod graft;
mod reach;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::sync::Arc;

use ridgeline_document::{Document, Ground, Sketch, Stroke};
use ridgeline_terrain::{Field, Grid, spliced};

use self::reach::Reach;
pub use self::reach::reach_outlines;
use crate::generator::{Canvas, Kept};
use crate::landforms::coarse_sketch;
use crate::{Generator, Stage, lock, survey, waters};

/// A kept river and a new one are the same where they come this near.
const JOINING_CELLS: f32 = 3.0;
/// A kept lake and a new one cover a sample alike if they differ by less, since both are rounded.
const SAME_COVER: f32 = 0.02;

impl Generator {
    /// The ground of `document`, which was last `kept` as that. Only a new setting or base changes all of it.
    /// A change of strokes changes it within their reach, and the rest keeps its bits.
    pub fn follow(&self, document: &Document, kept: Option<&Arc<Ground>>) -> Arc<Ground> {
        let Sketch { settings, base, .. } = &document.sketch;
        let Some(kept) = kept.filter(|kept| (&kept.sketch.settings, &kept.sketch.base) == (settings, base))
        else {
            return Arc::new(self.regenerated(document, Stage::Finished));
        };
        let kept = match waters::settled(document, kept) {
            Cow::Borrowed(_) => Arc::clone(kept),
            Cow::Owned(ground) => Arc::new(ground),
        };
        let (sketch, canvas) =
            (coarse_sketch(&document.sketch, Some(&kept)), canvas_for(document, kept.margins));
        let is_same = Stroke::have_same_shapes(&sketch.strokes, &kept.sketch.strokes)
            && sketch.reordered_regions(&kept.sketch).is_empty();
        if canvas.margins == kept.margins && is_same {
            kept
        } else if Canvas::of(settings, kept.margins).size == kept.heights_m.size() {
            Arc::new(self.edited(document, &kept, sketch, canvas))
        } else {
            Arc::new(self.regenerated(document, Stage::Finished))
        }
    }

    /// New ground for all of `sketch`, taken as far as `stage`. [`Generator::follow`] keeps what it can of the old.
    pub fn ground(&self, sketch: &Sketch, stage: Stage) -> Ground {
        let sketch = coarse_sketch(sketch, None);
        match &sketch.base {
            Some(base) => survey::edited_ground(self, &sketch, base, stage),
            None => self.drawn_ground(sketch, stage),
        }
    }

    /// New ground for all of `document` but what is locked, taken as far as `stage`.
    pub fn regenerated(&self, document: &Document, stage: Stage) -> Ground {
        let sketch = coarse_sketch(&document.sketch, None);
        let ground = match &sketch.base {
            Some(base) => survey::edited_ground(self, &sketch, base, stage),
            None => self.ground_on(sketch, canvas_for(document, [[0; 2]; 2]), None, stage).0,
        };
        waters::settled(document, &ground).into_owned()
    }

    fn edited(&self, document: &Document, before: &Ground, sketch: Sketch, canvas: Canvas) -> Ground {
        let corner = [0, 1].map(|axis| (canvas.margins[0][axis] - before.margins[0][axis]) as isize);
        let old_m = graft::extended(&before.heights_m, corner, &canvas);
        let mut kept =
            Kept { heights_m: Grid::filled(canvas.size, None), is_free: Grid::filled(canvas.size, false) };
        kept.heights_m.paste(corner, &before.heights_m.map(Some));
        let footprint =
            before.footprint(sketch.settings.extent_m).part(corner.map(|cells| -cells), canvas.size);
        let Reach { mut shares, near_rivers } = Reach::between(before, &sketch, &canvas, &footprint, &kept);
        lock::spare(&mut shares, &footprint, document);
        shares.update(
            &kept.heights_m,
            |share, height_m| if height_m.is_some() { share } else { share.max(1e-3) },
        );
        kept.is_free = shares.map(|share| share > 0.0);

        let (fresh, guide) = match &sketch.base {
            Some(base) => (survey::edited_ground(self, &sketch, base, Stage::Finished), None),
            None => {
                let (fresh, guide) = self.ground_on(sketch.clone(), canvas, Some(&kept), Stage::Finished);
                (fresh, Some(guide))
            }
        };
        let heights_m = graft::grafted(&old_m, &fresh.heights_m, &shares, &canvas, guide.as_ref());
        let lakes = (before.lakes.is_some() || fresh.lakes.is_some()).then(|| {
            let mut lakes = Field::filled(canvas.size, 0.0);
            before.lakes.iter().for_each(|old| lakes.paste(corner, old));
            let new = fresh.lakes.clone().unwrap_or_else(|| lakes.map(|_| 0.0));
            // A new lake stops short where a lock keeps the land.
            let room = Field::from_fn(canvas.size, |x, y| {
                f32::from(kept.is_free[(x, y)] || lakes[(x, y)] + SAME_COVER >= new[(x, y)])
            })
            .blurred(1.0);
            let new = new.zip(&room, |new, room| new.min(2.0 * room - 1.0).max(0.0));
            lakes.update(&new.zip(&kept.is_free, |new, is_free| is_free.then_some(new)), |old, new| {
                new.unwrap_or(old)
            });
            lakes
        });
        let mut is_new = kept.heights_m.zip(&heights_m, |was_m, is_m| was_m != Some(is_m));
        is_new.update(&near_rivers.zip(&kept.is_free, |is_near, is_free| is_near && is_free), |a, b| a || b);

        let lakes = lakes.filter(|lakes| lakes.range().1 > 0.0);
        let mut ground =
            Ground { heights_m, lakes, generator: before.generator.clone(), bands: before.bands, ..fresh };
        let mut waters = waters::found(&ground, &sketch.settings, document.erosion);
        if let Some(old) = &before.waters {
            let to_new_cells = is_new.distance_cells(2);
            let is_new = |position_m| to_new_cells.sample(footprint.cells_at(position_m)) < 1.5;
            waters.rivers = spliced(&old.rivers, &waters.rivers, is_new, JOINING_CELLS * canvas.cell_m);
        }
        ground.waters = Some(waters);
        ground
    }
}

/// One that covers the frame of `document`, and has at least these `margins`.
fn canvas_for(document: &Document, margins: [[usize; 2]; 2]) -> Canvas {
    let settings = &document.sketch.settings;
    let span = Canvas::of(settings, [[0; 2]; 2]).own_span();
    let [north_west, south_east] = document.frame_corners();
    // Less than this is the rounding of a side.
    let beyond = [-north_west, south_east - 1.0].map(|share| (share * span - 0.01).ceil().min(span));
    let is_survey = document.sketch.base.is_some();
    let needed = |side: usize, axis: usize| if is_survey { 0 } else { beyond[side][axis] as usize };
    Canvas::of(settings, [0, 1].map(|side| [0, 1].map(|axis| needed(side, axis).max(margins[side][axis]))))
}
