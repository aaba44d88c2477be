//! Telling ink from paper, and one ink from another.

use std::collections::BTreeSet;

use glam::Vec3;
use image::RgbaImage;
use ridgeline_terrain::{Field, Grid, quantile};

use super::colour::{Colour, chroma, contrast, hue_deg, median};
use super::page::Page;
use super::regions::{around, beside, regions};
use super::ruling::ruling;

/// How far ink stands out from the paper, of 255: a third as far as the boldest, within these.
const LEAST_INK: [f32; 2] = [30.0, 56.0];
const HUE_BINS: usize = 36;

/// What each cell of a picture is covered with.
pub(super) struct Inked {
    /// Nothing, for a smudge or a printed line, which may hide any colour.
    pub(super) colours: Grid<Option<Colour>>,
    pub(super) paper: Colour,
    pub(super) is_photographed: bool,
    /// False for what looks more like a heightmap or a photograph of something else.
    pub(super) looks_drawn: bool,
}

impl Inked {
    pub(super) fn of(picture: &RgbaImage) -> Self {
        let mut page = Page::of(picture);
        let strengths = page.strengths();
        let pen = quantile(strengths.cells().iter().copied().filter(|&it| it > LEAST_INK[0]), 0.98);
        let least = (pen / 3.0).clamp(LEAST_INK[0], LEAST_INK[1]);
        let ruling = ruling(&strengths, pen);
        if let Some(ruling) = &ruling {
            page.cells.update(ruling, |colour, is_ruling| if is_ruling { page.paper } else { colour });
        }
        page.sharpen(least);
        let strengths = page.strengths();
        let is_ink = strengths.map(|strength| strength >= least);

        let paper = Colour::of(page.paper);
        let mut colours = named(&page, &is_ink, paper);
        unite_shades(&mut colours, &page.cells, paper);
        let looks_drawn = page.is_paper_plain && has_flat_tones(&page, &colours, &strengths, least);
        let mut inked = Self { colours, paper, is_photographed: page.is_photographed, looks_drawn };
        if inked.is_photographed {
            inked.clear_the_table();
        }
        inked.clear_smudges(&page.cells);
        inked
    }

    /// Takes out what lies round the page: a long run of dark or of wood along an edge, as far in as it goes.
    fn clear_the_table(&mut self) {
        let (colours, paper) = (self.colours.clone(), Some(self.paper));
        let ([columns, rows], count) = (colours.size(), colours.cells().len());
        let is_table = |&cell: &usize| {
            colours[cell] != paper && !colours[cell].is_some_and(|it| it.is_watery() || it == Colour::Green)
        };
        let edges: [(Vec<_>, _); 4] = [
            ((0..columns).collect(), (0, 1)),
            ((count - columns..count).collect(), (0, -1)),
            ((0..count).step_by(columns).collect(), (1, 0)),
            ((columns - 1..count).step_by(columns).collect(), (-1, 0)),
        ];
        for (edge, inward) in edges {
            let runs = edge.split(|cell| !is_table(cell)).filter(|run| run.len() > columns.max(rows) / 14);
            for &start in runs.flatten() {
                let way = || std::iter::successors(Some(start), |&cell| beside(&colours, cell, inward));
                // The table beside the page's other edges is cleared from those.
                let depth = way().take_while(is_table).count();
                way().take(depth + 3).for_each(|cell| self.colours[cell] = paper);
            }
        }
    }

    /// Takes out dust, and the odd colours where two inks meet.
    fn clear_smudges(&mut self, tones: &Grid<Vec3>) {
        let (colours, paper) = (self.colours.clone(), Some(self.paper));
        let longer = colours.span().max_element();
        let groups = regions(&colours, |colour| colour != paper, |a, b| a == b);
        let mut sizes = colours.map(|_| usize::MAX);
        groups.iter().for_each(|group| group.iter().for_each(|&cell| sizes[cell] = group.len()));
        for group in &groups {
            let is_solid = |&cell: &usize| around(&colours, cell).all(|it| colours[it] == colours[cell]);
            let solid_cells = group.iter().filter(|cell| is_solid(cell)).count();
            let larger_near = |&cell: &usize| {
                around(&colours, cell).filter(|&it| sizes[it] > group.len()).map(|it| colours[it])
            };
            let is_seam = |cell: &&usize| !are_alike(larger_near(cell));
            let is_fringe = solid_cells == 0 && 2 * group.iter().filter(is_seam).count() > group.len();
            let is_small = (group.len() as f32) < 0.08 * longer && 4 * solid_cells < group.len();
            let is_between = is_fringe || is_small && !are_alike(group.iter().flat_map(larger_near));
            if is_between && !is_own_ink(group, &colours, tones) {
                group.iter().for_each(|&cell| self.colours[cell] = None);
            } else if self.is_photographed && (group.len() as f32) < 0.016 * longer {
                group.iter().for_each(|&cell| self.colours[cell] = paper);
            }
        }
    }
}

/// Whether `group` lies between only two colours and is far from any blend of them, as a dot on a line does.
fn is_own_ink(group: &[usize], colours: &Grid<Option<Colour>>, tones: &Grid<Vec3>) -> bool {
    const FAR: f32 = 80.0;
    let rim =
        || group.iter().flat_map(|&cell| around(tones, cell)).filter(|&it| colours[it] != colours[group[0]]);
    let tone = group.iter().map(|&cell| tones[cell]).sum::<Vec3>() / group.len() as f32;
    let (least, most) =
        rim().fold((Vec3::MAX, Vec3::MIN), |(least, most), it| (least.min(tones[it]), most.max(tones[it])));
    let colour_count = rim().map(|it| colours[it]).collect::<BTreeSet<_>>().len();
    colour_count <= 2 && contrast(tone, tone.max(least).min(most)) > FAR
}

fn are_alike(mut colours: impl Iterator<Item = Option<Colour>>) -> bool {
    colours.next().is_none_or(|first| colours.all(|colour| colour == first))
}

/// The colour of each cell. A hue goes with a commoner one beside it, so that a pen on the border of two names gets one.
fn named(page: &Page, is_ink: &Grid<bool>, paper: Colour) -> Grid<Option<Colour>> {
    let tones = if page.is_photographed { averaged(&page.cells, is_ink) } else { page.cells.clone() };
    let bin = |tone: Vec3| {
        hue_deg(tone).map(|hue_deg| (hue_deg / 360.0 * HUE_BINS as f32).round() as usize % HUE_BINS)
    };
    let mut weights = [0.0; HUE_BINS];
    for (&tone, _) in tones.cells().iter().zip(is_ink.cells()).filter(|(_, is_ink)| **is_ink) {
        bin(tone).into_iter().for_each(|bin| weights[bin] += chroma(tone));
    }
    let names: [_; HUE_BINS] = std::array::from_fn(|bin| {
        let near = [bin + HUE_BINS - 1, bin + 1, bin].map(|it| it % HUE_BINS);
        let commonest =
            near.into_iter().max_by(|&a, &b| f32::total_cmp(&weights[a], &weights[b])).unwrap_or(bin);
        Colour::of_hue(360.0 * commonest as f32 / HUE_BINS as f32)
    });
    tones.zip(is_ink, |tone, is_ink| {
        Some(match (bin(tone), paper) {
            _ if !is_ink => paper,
            (Some(bin), _) => names[bin],
            (None, Colour::White) => Colour::Black,
            (None, Colour::Black) => Colour::White,
            (None, _) => Colour::of(tone),
        })
    })
}

/// Gives each patch the colour of a larger one that it touches and looks like.
fn unite_shades(colours: &mut Grid<Option<Colour>>, tones: &Grid<Vec3>, paper: Colour) {
    const ALIKE: f32 = 40.0;
    let mut groups = regions(colours, |colour| colour != Some(paper), |a, b| a == b);
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    let mut larger_tones = colours.map(|_| None);
    for group in groups {
        let tone = group.iter().map(|&cell| tones[cell]).sum::<Vec3>() / group.len() as f32;
        let mut near = group.iter().flat_map(|&cell| around(tones, cell));
        let twin = near.find(|&it| larger_tones[it].is_some_and(|other| contrast(tone, other) < ALIKE));
        let (colour, tone) =
            twin.map_or((colours[group[0]], Some(tone)), |it| (colours[it], larger_tones[it]));
        group.into_iter().for_each(|cell| (colours[cell], larger_tones[cell]) = (colour, tone));
    }
}

/// Each cell of ink as the mean of the ink near it. A camera is far less sure of colour than of darkness.
fn averaged(cells: &Grid<Vec3>, is_ink: &Grid<bool>) -> Grid<Vec3> {
    let blurred = |value: &dyn Fn(Vec3) -> f32| {
        cells.zip(is_ink, |it, is_ink| if is_ink { value(it) } else { 0.0 }).blurred(1.5)
    };
    let (weights, sums) = (blurred(&|_| 1.0), [0, 1, 2].map(|channel| blurred(&|it| it[channel])));
    Grid::from_fn(cells.size(), |x, y| {
        Vec3::from(sums.each_ref().map(|it| it[(x, y)])) / weights[(x, y)].max(1e-6)
    })
}

/// Whether the paper and each painted area are of one tone, with sharp edges between them.
fn has_flat_tones(page: &Page, colours: &Grid<Option<Colour>>, strengths: &Field, least_ink: f32) -> bool {
    let count = |is_counted: &dyn Fn(usize) -> bool| {
        (0..colours.cells().len()).filter(|&cell| is_counted(cell)).count()
    };
    let is_ink = |cell: usize| strengths[cell] >= least_ink;
    let is_inside = |cell: usize| is_ink(cell) && around(colours, cell).all(is_ink);
    let half_tones = count(&|cell| (0.4 * least_ink..least_ink).contains(&strengths[cell]));
    let edges = count(&|cell| is_ink(cell) && !is_inside(cell));
    if page.is_photographed {
        let (bare, is_thin) = (count(&|cell| !is_ink(cell)), count(&is_inside) < 2 * edges);
        return if page.is_grey {
            is_thin && half_tones < edges.min(bare / 12)
        } else {
            4 * half_tones < bare
        };
    }
    let (mut inside, mut flat) = (0, 0);
    for colour in Colour::ALL {
        let cells =
            (0..colours.cells().len()).filter(|&cell| colours[cell] == Some(colour) && is_inside(cell));
        let tones: Vec<_> = cells.map(|cell| page.cells[cell]).collect();
        let usual = median(&tones);
        (inside, flat) =
            (inside + tones.len(), flat + tones.iter().filter(|&&it| contrast(it, usual) < 16.0).count());
    }
    half_tones <= 3 * edges && (inside < 3 * edges && half_tones < edges || 10 * flat >= 6 * inside)
}
