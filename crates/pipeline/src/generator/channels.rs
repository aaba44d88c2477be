//! What the network sees, and the unit that it answers in. Training uses this very code.

use ridgeline_document::{Settings, Style};
use ridgeline_nets::{Channels, Design};
use ridgeline_terrain::{Drainage, Field, Grid, lerp, smoothstep};

use super::canvas::Canvas;
use super::country::Country;
use super::guide::Guide;
use super::stamp;

/// The network sees how far it is, up to a reach, to streams that drain this many cells.
const STREAMS: [(f32, usize); 3] = [(14.0, 5), (90.0, 12), (700.0, 28)];
/// Roughness is the local RMS of what a blur of this width takes from the ground.
const ROUGHNESS_BLUR_CELLS: f32 = 4.0;
/// Added to a slope wherever something is divided by it.
const LEAST_SLOPE: f32 = 0.025;
/// Roughness, in cells, levels off here, where slopes reach the angle of repose.
const MOST_ROUGHNESS: f32 = 1.41;
/// The spread of the log of the roughness, among places with the same slopes.
const PATCHINESS: f32 = 0.3;

const _: () = assert!(Style::ALL.len() == 1 + ridgeline_nets::STYLES, "every named style needs its weights");

/// The part of the network's input that comes from the strokes alone.
pub struct Scene<'a> {
    guide: &'a Guide,
    /// The roughness that the guide's slopes suggest, at a quarter of the size.
    expected_m: Field,
    slope_m: Field,
    /// How near a ridge or a peak, a peak, and a river are.
    near: [Field; 3],
    /// How near a crest and a river are, seen from further off, at a quarter of the size.
    around: [Field; 2],
}

impl<'a> Scene<'a> {
    /// The scene of `guide`.
    pub fn of(guide: &'a Guide) -> Self {
        let (size, quarter) = (guide.canvas.size, guide.canvas.quarter_size());
        let slope_m = guide.heights_m.steepness().resampled(quarter).map(|slope_m| slope_m.max(0.0));
        let expected_m = slope_m.blurred(2.0).map(|slope_m| slope_m + LEAST_SLOPE * guide.canvas.cell_m);

        let crests: Vec<_> = guide.crests.iter().map(|crest| crest.pin.position).collect();
        let peaks: Vec<_> =
            guide.crests.iter().filter(|crest| crest.is_peak()).map(|crest| crest.pin.position).collect();
        let rivers: Vec<_> = guide.rivers.iter().flatten().map(|pin| pin.position).collect();
        let near =
            [&crests, &peaks, &rivers].map(|places| nearness(&stamp::marks(size, places.iter().copied()), 8));
        let scale = guide.canvas.quarter_scale();
        let around = [crests, rivers]
            .map(|places| nearness(&stamp::marks(quarter, places.iter().map(|at| at * scale)), 12));
        Self { guide, expected_m, slope_m, near, around }
    }

    /// 1 on a stroke, easing to 0 a few cells away.
    pub fn on_stroke(&self) -> Field {
        let [crest, _, river] = &self.near;
        crest.zip(river, |crest, river| crest.max(river) / 2.0)
    }

    /// The log of how much rougher `ground_m` is than the guide suggests, at a quarter of the size.
    pub fn ruggedness_of(&self, ground_m: &Field) -> Field {
        let energy = ground_m.detail(ROUGHNESS_BLUR_CELLS).map(|detail_m| detail_m * detail_m);
        let roughness_m =
            energy.resampled(self.expected_m.size()).blurred(2.0).map(|energy| energy.max(0.0).sqrt());
        let least_m = LEAST_SLOPE * self.guide.canvas.cell_m;
        roughness_m
            .zip(&self.expected_m, |roughness_m, expected_m| ((roughness_m + least_m) / expected_m).ln())
            .blurred(2.0)
    }

    /// What [`Scene::ruggedness_of`] would be for real ground under this guide, moved by the user's setting.
    pub(super) fn likely_ruggedness(&self, settings: &Settings) -> Field {
        let Canvas { cell_m, seed, .. } = self.guide.canvas;
        let size = self.expected_m.size();
        let [nearby, regional] = [2.0, 8.0]
            .map(|sigma| self.expected_m.blurred(sigma).map(|slope_m| (slope_m / cell_m).max(LEAST_SLOPE)));
        // Real land is rougher in some places than in others, for reasons that no sketch shows.
        let patches =
            seed.named("ruggedness").white_noise(size.map(|samples| samples / 10 + 2)).resampled(size);
        Field::from_fn(size, |x, y| {
            // A power law in the slopes, as in traced surveys.
            let free = 3.57 * nearby[(x, y)].powf(0.82) * regional[(x, y)].powf(0.36);
            let patchy = free * (PATCHINESS * patches[(x, y)]).exp();
            let roughness = patchy * MOST_ROUGHNESS / patchy.hypot(MOST_ROUGHNESS);
            (roughness * cell_m / self.expected_m[(x, y)]).ln() + 1.4 * (settings.ruggedness - 0.5)
        })
    }

    /// What the style makes of the network's relief, at each cell. The network was never shown such contrasts.
    pub(super) fn accent(&self) -> Field {
        let Canvas { size, cell_m, country: Country { roughness: [gentle, steep], .. }, .. } =
            self.guide.canvas;
        let share = |slope_m: f32| smoothstep(0.08, 0.35, slope_m / cell_m);
        self.slope_m.blurred(0.8).map(|slope_m| lerp(gentle, steep, share(slope_m))).resampled(size)
    }

    /// The height that 1 in the network's output stands for, at each cell.
    pub fn unit_m(&self, ruggedness: &Field) -> Field {
        self.quarter_unit_m(ruggedness).resampled(self.guide.canvas.size)
    }

    fn quarter_unit_m(&self, ruggedness: &Field) -> Field {
        self.expected_m.zip(ruggedness, |expected_m, ruggedness| expected_m * ruggedness.exp())
    }

    /// The network's input. `drained_m` is the surveyed ground in training, and the grown ground in use.
    pub fn channels(&self, drained_m: &Field, ruggedness: &Field, style: Style, design: Design) -> Channels {
        let Guide { canvas, heights_m, .. } = self.guide;
        let noise = |name, size| {
            if design.dropout { Field::filled(size, 0.0) } else { canvas.seed.named(name).white_noise(size) }
        };
        let (streams, (shape, grain)) = rayon::join(
            || {
                if design.strokes_only {
                    [(); 4].map(|()| Field::filled(canvas.size, 0.0))
                } else {
                    self.streams(drained_m)
                }
            },
            || {
                let shape = heights_m
                    .detail(12.0)
                    .zip(&self.unit_m(ruggedness), |detail_m, unit_m| 0.5 * detail_m / unit_m);
                (shape, noise("grain", canvas.size))
            },
        );
        let ([crest, peak, river], [wetness, rills, brooks, trunks]) = (&self.near, &streams);
        let fine = interleaved([crest, peak, river, &shape, wetness, rills, brooks, trunks, &grain]);

        let (unit_m, quarter) = (self.quarter_unit_m(ruggedness), ruggedness.size());
        let tilt = self.slope_m.zip(&unit_m, |slope_m, unit_m| slope_m / unit_m);
        let steepness = unit_m.map(|unit_m| (unit_m / canvas.cell_m / 0.2).ln());
        let ([crests, rivers], lumps) = (&self.around, &noise("lumps", quarter));
        Channels {
            style: Style::ALL[1..].iter().position(|&named| named == style),
            fine,
            context: interleaved([crests, rivers, &tilt, &steepness, ruggedness, lumps]),
        }
    }

    /// How much water each cell carries, then how near it is to each of the [`STREAMS`].
    fn streams(&self, drained_m: &Field) -> [Field; 4] {
        let mut catchment =
            Drainage::of(&drained_m.blurred(1.0), self.guide.sinks.as_ref()).catchment_cells();
        // The border is all outlets, and would show as a dotted line.
        catchment.extend_to_border();
        if let Some(sinks) = &self.guide.sinks {
            // To the network, standing water is a great river.
            catchment.update(sinks, |cells, is_sink| if is_sink { STREAMS[2].0 } else { cells });
        }
        let near =
            |(least_cells, reach_cells)| nearness(&catchment.map(|cells| cells >= least_cells), reach_cells);
        let wetness = || catchment.map(|cells| 1.0 - 2.0 / cells.sqrt().sqrt());
        let ((wetness, rills, brooks), trunks) =
            rayon::join(|| (wetness(), near(STREAMS[0]), near(STREAMS[1])), || near(STREAMS[2]));
        [wetness, rills, brooks, trunks]
    }
}

/// 2 on `marks`, easing to 0 at `reach_cells` from them.
fn nearness(marks: &Grid<bool>, reach_cells: usize) -> Field {
    marks.distance_cells(reach_cells).map(|distance| 2.0 * (1.0 - distance / reach_cells as f32).powi(2))
}

fn interleaved<const N: usize>(fields: [&Field; N]) -> Grid<[f32; N]> {
    let count = fields[0].cells().len();
    let planes = fields.map(|field| &field.cells()[..count]);
    Grid::new(
        fields[0].size(),
        (0..count).map(|cell| std::array::from_fn(|plane| planes[plane][cell])).collect(),
    )
}
