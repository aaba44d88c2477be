//! A picture as a page under even light.

use glam::{Vec2, Vec3};
use image::{Rgba, RgbaImage};
use ridgeline_terrain::{Field, Grid, quantile};

use super::colour::{Colour, chroma, contrast, median};
use super::regions::{AROUND, around, beside, regions};

/// A larger picture is read at this size, which is twice what the generator can tell apart.
const MOST_CELLS: u32 = 512;
/// The light is measured in this many blocks along the longer side, each from so many pixels a side.
const BLOCKS: u32 = 32;
const PROBES: u32 = 12;
const WHITE: Vec3 = Vec3::splat(255.0);

pub(super) struct Page {
    /// The colours of the picture. Light paper is made white, whatever its own colour and its shadows.
    pub(super) cells: Grid<Vec3>,
    /// The colour of the paper among those.
    pub(super) paper: Vec3,
    /// Whether its paper is shaded or grainy, as that of a photograph or a scan is.
    pub(super) is_photographed: bool,
    /// Whether it has no colour at all, as a heightmap has none.
    pub(super) is_grey: bool,
    /// Whether its shading is no more than light could cause.
    pub(super) is_paper_plain: bool,
}

impl Page {
    pub(super) fn of(picture: &RgbaImage) -> Self {
        let backing = backing(picture);
        let colour_at = |x, y| over(picture[(x, y)], backing);
        let sides = [picture.width(), picture.height()];
        let size_in = |count: u32, least_px: u32| {
            let side_px = sides[0].max(sides[1]).div_ceil(count).max(least_px);
            sides.map(|side| side.div_ceil(side_px).max(2) as usize)
        };
        let block_size = size_in(BLOCKS, 6);
        let blocks = Grid::from_fn(block_size, |x, y| {
            let probe = |axis: usize, block: usize, probe: u32| {
                (block as u32 * PROBES + probe) * sides[axis] / (block_size[axis] as u32 * PROBES)
            };
            let colours: Vec<_> = (0..PROBES * PROBES)
                .map(|it| colour_at(probe(0, x, it % PROBES), probe(1, y, it / PROBES)))
                .collect();
            let middle = median(&colours);
            (middle, quantile(colours.iter().map(|&colour| contrast(colour, middle)), 0.4))
        });
        let tones = blocks.map(|(tone, _)| tone);
        let sheet = sheet(&tones);
        let sheet_tones: Vec<_> = sheet.iter().map(|&block| tones[block]).collect();
        let paper = median(&sheet_tones);
        let [darkest, lightest] =
            [0.02, 0.98].map(|share| quantile(sheet_tones.iter().map(|it| it.max_element()), share));
        let grain = quantile(sheet.iter().map(|&block| blocks[block].1), 0.5);
        // The soft edge of a painted shape shades a few blocks, and light shades most of them.
        let [dim, bright] =
            [0.1, 0.9].map(|share| quantile(sheet_tones.iter().map(|it| it.max_element()), share));
        let is_photographed = bright - dim > 9.0 || grain >= 2.0;
        let cast = quantile(
            sheet_tones.iter().map(|it| contrast(it.normalize_or_zero(), paper.normalize_or_zero())),
            0.95,
        );

        let mut cells = boldest(sides, size_in(MOST_CELLS, 1), &tones, colour_at);
        let is_grey = cells.cells().iter().all(|&colour| chroma(colour) == 0.0);
        let is_light = !is_paint(paper, is_photographed) && paper.max_element() > 80.0;
        if is_light {
            let light = light(&tones, &sheet);
            let to_blocks = (tones.span() + 1.0) / (cells.span() + 1.0);
            for cell in 0..cells.cells().len() {
                let at = (cells.position_of(cell) + 0.5) * to_blocks - 0.5;
                let light = Vec3::from(light.each_ref().map(|channel| channel.sample(at))).max(Vec3::ONE);
                // Grey that was drawn on a screen takes no tint from the paper under it.
                let light = if chroma(cells[cell]) < 6.0 && chroma(light) > 30.0 {
                    Vec3::splat(light.max_element())
                } else {
                    light
                };
                cells[cell] = (cells[cell] / light * WHITE).min(WHITE);
            }
        }
        let is_paper_plain = match (is_photographed, is_grey) {
            (false, _) => true,
            (true, true) => darkest > 0.55 * lightest && paper.x > (0.8 * lightest).max(150.0),
            (true, false) => {
                cast < 0.08 && (darkest > 0.25 * lightest && is_light || lightest - darkest < 40.0)
            }
        };
        Self { cells, paper: if is_light { WHITE } else { paper }, is_photographed, is_grey, is_paper_plain }
    }

    /// How far each cell stands out from the paper.
    pub(super) fn strengths(&self) -> Field {
        self.cells.map(|colour| contrast(colour, self.paper))
    }

    /// Gives each cell that is a blend of those on either side the colour of the nearer. Otherwise the soft
    /// edge of red on green would be a brown line. What is `least_ink` from the paper stays ink.
    pub(super) fn sharpen(&mut self, least_ink: f32) {
        for reach in [2, 1] {
            let (cells, is_ink) = (&self.cells, |colour| contrast(colour, self.paper) >= least_ink);
            let sharp = |cell: usize| {
                let ends = AROUND[..4].iter().filter_map(|&(east, south)| {
                    let [a, b] = [reach, -reach].map(|way| beside(cells, cell, (way * east, way * south)));
                    Some((cells[a?], cells[b?])).filter(|&(a, b)| contrast(a, b) > 50.0)
                });
                let blends = ends.filter_map(|(a, b)| {
                    let share = (cells[cell] - a).dot(b - a) / a.distance_squared(b);
                    let is_between = (0.05..0.95).contains(&share)
                        && cells[cell].distance(a.lerp(b, share)) < 0.12 * a.distance(b);
                    is_between.then(|| {
                        (a.distance(b), if is_ink(a) && (share < 0.5 || !is_ink(b)) { a } else { b })
                    })
                });
                let end = blends.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, end)| end);
                end.filter(|&end| is_ink(end) && is_ink(cells[cell])).unwrap_or(cells[cell])
            };
            self.cells = Grid::new(cells.size(), (0..cells.cells().len()).map(sharp).collect());
        }
    }
}

/// Whether a background of this colour means something, as a blue sea does, and is not just paper.
fn is_paint(colour: Vec3, is_photographed: bool) -> bool {
    let is_cool = matches!(Colour::of(colour), Colour::Green | Colour::Cyan | Colour::Blue);
    chroma(colour)
        > if !is_cool {
            120.0
        } else if is_photographed {
            70.0
        } else {
            30.0
        }
}

/// What shows through where `picture` is transparent: white, unless white is what was painted.
fn backing(picture: &RgbaImage) -> Vec3 {
    let painted = || picture.pixels().filter(|pixel| pixel[3] > 127);
    let whites = painted().filter(|pixel| pixel.0[..3].iter().all(|&level| level > 220)).count();
    if 2 * whites > painted().count() { Vec3::ZERO } else { WHITE }
}

fn over(Rgba([red, green, blue, alpha]): Rgba<u8>, backing: Vec3) -> Vec3 {
    backing.lerp(Vec3::new(red.into(), green.into(), blue.into()), f32::from(alpha) / 255.0)
}

/// The blocks of the paper: the largest stretch that changes only as light does, and not the table round it.
fn sheet(tones: &Grid<Vec3>) -> Vec<usize> {
    let is_shade = |a: Vec3, b: Vec3| {
        let ratio = (a + 1.0) / (b + 1.0);
        contrast(a, b) <= 8.0 || chroma(ratio) < 0.08 && (0.75..1.33).contains(&ratio.y)
    };
    let weight = |&block: &usize| {
        let is_papery = !is_paint(tones[block], false) && tones[block].max_element() > 140.0;
        (1.0 - (tones.position_of(block) / tones.span()).distance(Vec2::splat(0.5)))
            * if is_papery { 3.0 } else { 1.0 }
    };
    let weighed =
        regions(tones, |_| true, is_shade).into_iter().map(|it| (it.iter().map(weight).sum::<f32>(), it));
    weighed.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default().1
}

/// The paper's red, green and blue in every block, carried on under whatever hides it.
fn light(tones: &Grid<Vec3>, sheet: &[usize]) -> [Field; 3] {
    let mut known = tones.map(|_| None);
    sheet.iter().for_each(|&block| known[block] = Some(tones[block]));
    while known.cells().contains(&None) {
        let mean = |block: usize| {
            let near: Vec<_> = around(&known, block).filter_map(|it| known[it]).collect();
            (!near.is_empty()).then(|| near.iter().sum::<Vec3>() / near.len() as f32)
        };
        known = Grid::new(
            known.size(),
            (0..known.cells().len()).map(|block| known[block].or_else(|| mean(block))).collect(),
        );
    }
    [0, 1, 2].map(|channel| known.map(|tone| tone.unwrap_or(WHITE)[channel]))
}

/// For each cell, the pixel that stands out most from its surroundings, so that a hairline survives.
fn boldest(
    sides: [u32; 2],
    size: [usize; 2],
    tones: &Grid<Vec3>,
    colour_at: impl Fn(u32, u32) -> Vec3,
) -> Grid<Vec3> {
    Grid::from_fn(size, |x, y| {
        let tone = tones[(x * tones.columns() / size[0], y * tones.rows() / size[1])];
        let pixels = |axis: usize, cell: usize| {
            let [first, next] = [cell, cell + 1].map(|it| (it * sides[axis] as usize / size[axis]) as u32);
            first..next.max(first + 1)
        };
        let colours =
            pixels(1, y).flat_map(|v| pixels(0, x).map(move |u| (u, v))).map(|(u, v)| colour_at(u, v));
        colours.max_by(|a, b| contrast(*a, tone).total_cmp(&contrast(*b, tone))).unwrap_or(tone)
    })
}
