use image::{Rgba, RgbaImage};
use ridgeline_terrain::{Seed, segment_distance};

use super::*;
use crate::{Opened, open};

const BLACK: [u8; 3] = [25, 25, 30];
const WHITE: [u8; 3] = [255; 3];
const RIDGE: [[f32; 2]; 3] = [[0.25, 0.4], [0.42, 0.27], [0.7, 0.33]];
const RIVER: [[f32; 2]; 3] = [[0.5, 0.45], [0.55, 0.6], [0.5, 0.95]];
const PEAK: [[f32; 2]; 1] = [[0.33, 0.6]];
const MIDDLE: [[f32; 2]; 1] = [[0.5, 0.5]];
const RED: [u8; 3] = [237, 28, 36];
const GREEN: [u8; 3] = [34, 177, 76];
const BLUE: [u8; 3] = [0, 120, 232];
const PAPERS: [[u8; 4]; 3] = [[0, 0, 0, 255], [255; 4], [0; 4]];

/// A colour, a path from 0 to 1, and the pen's radius in pixels.
type Mark<'a> = ([u8; 3], &'a [[f32; 2]], f32);

fn drawn([width, height]: [u32; 2], paper: [u8; 4], marks: &[Mark]) -> RgbaImage {
    let span = Vec2::new(width as f32, height as f32) - 1.0;
    RgbaImage::from_fn(width, height, |x, y| {
        let mut pixel = Rgba(paper);
        for &([red, green, blue], path, radius_px) in marks {
            let path: Vec<_> = path.iter().map(|&at| Vec2::from(at) * span).collect();
            let cover = (radius_px + 0.5 - distance(&path, Vec2::new(x as f32, y as f32))).clamp(0.0, 1.0);
            image::Pixel::blend(&mut pixel, &Rgba([red, green, blue, (255.0 * cover) as u8]));
        }
        pixel
    })
}

fn drawing(pixels: &RgbaImage) -> Drawing {
    Drawing::of(&Artwork { pixels: pixels.clone(), vectors: None }).unwrap()
}

fn sketch_in(pixels: &RgbaImage) -> Option<Sketch> {
    Some(drawing(pixels)).filter(Drawing::is_likely).map(|it| it.sketch(&it.legend(&[])))
}

/// In alphabetical order.
fn kinds(sketch: &Sketch) -> String {
    let mut kinds: Vec<_> = sketch.strokes.iter().map(|stroke| stroke.kind.name()).collect();
    kinds.sort();
    kinds.join(" ")
}

fn circle([x, y]: [f32; 2], radius: f32, turns: f32) -> Vec<[f32; 2]> {
    let at = |step: u8| {
        Vec2::new(x, y) + radius * Vec2::from_angle(f32::from(step) / 40.0 * turns * std::f32::consts::TAU)
    };
    (0..=40).map(|step| at(step).to_array()).collect()
}

/// Under a warm lamp in one corner, with a camera's grain.
fn photographed(mut page: RgbaImage) -> RgbaImage {
    let grain = Seed::new(1).white_noise([page.width() as usize, page.height() as usize]);
    for (x, y, Rgba(pixel)) in page.enumerate_pixels_mut() {
        let at = (x as usize, y as usize);
        let light = 0.9 - 0.35 * (Vec2::new(x as f32, y as f32) / grain.span()).length_squared() / 2.0;
        for (level, tint) in pixel.iter_mut().zip([1.0, 0.94, 0.82]) {
            *level = (f32::from(*level) * light * tint + 4.0 * grain[at]) as u8;
        }
    }
    page
}

fn distance(path: &[Vec2], at: Vec2) -> f32 {
    let to_segment = |&[from, to]: &[Vec2; 2]| segment_distance(from, to, at);
    path.array_windows().map(to_segment).fold(path[0].distance(at), f32::min)
}

fn paths(sketch: &Sketch, kind: StrokeKind) -> Vec<Vec<Vec2>> {
    let strokes = sketch.strokes.iter().filter(|stroke| stroke.kind == kind);
    strokes.map(|stroke| stroke.points.iter().map(|point| point.position).collect()).collect()
}

fn follows(found: &[Vec2], drawn: &[[f32; 2]]) -> bool {
    let drawn: Vec<_> = drawn.iter().copied().map(Vec2::from).collect();
    found.iter().all(|&at| distance(&drawn, at) < 0.02) && drawn.iter().all(|&at| distance(found, at) < 0.03)
}

#[test]
fn any_pen_on_any_paper_gives_the_strokes_that_were_drawn() {
    let (ridge, river, peak) =
        ([[0.1, 0.7], [0.4, 0.4], [0.9, 0.3]], [[0.7, 0.1], [0.6, 0.6], [0.8, 1.0]], [[0.25, 0.55]]);
    for (size, radius_px) in [([200, 200], 0.5), ([256, 256], 3.0), ([1100, 700], 1.0), ([600, 900], 9.0)] {
        for paper in PAPERS {
            // The river crosses the ridge, and the peak is painted over it.
            let marks: [Mark; 3] =
                [(RED, &ridge, radius_px), (BLUE, &river, radius_px), (GREEN, &peak, 3.0 + radius_px)];
            let sketch = sketch_in(&drawn(size, paper, &marks)).unwrap();
            assert_eq!(sketch.strokes.len(), 3, "{size:?} on {paper:?}");
            for (kind, path) in [StrokeKind::Ridge, StrokeKind::Peak, StrokeKind::River].into_iter().zip([
                &ridge[..],
                &peak,
                &river,
            ]) {
                assert!(follows(&paths(&sketch, kind)[0], path), "{kind:?} at {size:?} on {paper:?}");
            }
            let extent_m = sketch.settings.extent_m;
            assert!((extent_m.x / extent_m.y - size[0] as f32 / size[1] as f32).abs() < 0.01);
        }
    }
}

#[test]
fn tributaries_end_on_a_trunk_that_runs_to_the_edge() {
    let (trunk, tributary) = ([[0.1, 0.2], [0.5, 0.8], [0.5, 1.0]], [[0.8, 0.3], [0.5, 0.8]]);
    let sketch =
        sketch_in(&drawn([300, 300], PAPERS[1], &[(BLUE, &trunk, 2.0), (BLUE, &tributary, 2.0)])).unwrap();
    let rivers = paths(&sketch, StrokeKind::River);
    assert!(rivers.len() == 2 && follows(&rivers[0], &trunk) && follows(&rivers[1], &tributary));
}

#[test]
fn a_ring_is_followed_all_the_way_round() {
    let ring: Vec<_> =
        (0..=40).map(|step| (0.5 + 0.3 * Vec2::from_angle(step as f32 * 0.158)).to_array()).collect();
    let ridges =
        paths(&sketch_in(&drawn([200, 200], PAPERS[0], &[(RED, &ring, 2.0)])).unwrap(), StrokeKind::Ridge);
    assert!(ring.iter().all(|&at| ridges.iter().any(|ridge| distance(ridge, at.into()) < 0.02)));
}

#[test]
fn a_black_pen_is_read_by_its_shapes_on_any_paper_and_in_a_photograph() {
    let coast = circle(MIDDLE[0], 0.38, 0.98);
    let marks: [Mark; 3] = [(BLACK, &coast, 1.5), (BLACK, &RIDGE, 1.5), (BLACK, &PEAK, 5.0)];
    let rules: Vec<_> =
        (2..20).map(|line| [[0.0, line as f32 / 20.0], [1.0, line as f32 / 20.0 + 0.03]]).collect();
    let margin = ([235, 140, 150], &[[0.06, 0.0], [0.05, 1.0]][..], 0.7);
    let ruled: Vec<Mark> =
        rules.iter().map(|line| ([165, 200, 235], &line[..], 0.7)).chain([margin]).chain(marks).collect();
    let frame = [[0.03, 0.03], [0.97, 0.03], [0.97, 0.97], [0.03, 0.97], [0.03, 0.03]];
    let mut on_a_table = drawn([400; 2], PAPERS[1], &marks);
    let is_table = |x: u32, y: u32| x < 10 + y / 30 || x > 380 + y / 30 || y > 385;
    on_a_table
        .enumerate_pixels_mut()
        .filter(|&(x, y, _)| is_table(x, y))
        .for_each(|(.., it)| *it = Rgba([90, 60, 35, 255]));
    for (name, picture) in [
        ("tan", drawn([400; 2], [210, 180, 140, 255], &marks)),
        ("blue", drawn([400; 2], PAPERS[1], &marks.map(|(_, path, radius_px)| (BLUE, path, radius_px)))),
        ("framed", drawn([400; 2], PAPERS[1], &[&marks[..], &[(BLACK, &frame, 1.5)]].concat())),
        ("ruled", drawn([400; 2], PAPERS[1], &ruled)),
        ("ruled and shaded", photographed(drawn([400; 2], PAPERS[1], &ruled))),
        ("on a table", photographed(on_a_table)),
    ] {
        let sketch = sketch_in(&picture).expect(name);
        assert_eq!(kinds(&sketch), "coast peak ridge", "{name}");
        assert!(follows(&paths(&sketch, StrokeKind::Ridge)[0], &RIDGE), "{name}");
        assert!(follows(&paths(&sketch, StrokeKind::Coast)[0], &coast), "{name}");
    }
}

#[test]
fn what_is_painted_gives_coasts_and_lakes() {
    let (sea, outline) = ([90, 160, 220, 255], circle(MIDDLE[0], 0.4, 1.0));
    let island: [Mark; 5] = [
        (GREEN, &MIDDLE, 120.0),
        (BLACK, &outline, 2.0),
        (RED, &RIDGE, 2.0),
        ([90, 160, 220], &PEAK, 22.0),
        ([90, 160, 220], &RIVER, 2.0),
    ];
    for (paper, marks, expected) in [
        (sea, &island[..], "coast lake ridge river"),
        (PAPERS[1], &island[..3], "coast ridge"),
        (PAPERS[0], &[(WHITE, &MIDDLE[..], 120.0)], "coast"),
        (PAPERS[1], &[(BLACK, &MIDDLE[..], 120.0)], "coast"),
        (PAPERS[2], &[(WHITE, &MIDDLE[..], 120.0)], "coast"),
    ] {
        let sketch = sketch_in(&drawn([300; 2], paper, marks)).unwrap();
        assert_eq!(kinds(&sketch), expected, "{paper:?}");
        assert!(follows(&paths(&sketch, StrokeKind::Coast)[0], &outline), "{paper:?}");
    }
}

#[test]
fn a_painted_lake_keeps_its_island() {
    let marks: [Mark; 3] =
        [(RED, &[[0.1, 0.1], [0.9, 0.12]], 2.0), (BLUE, &MIDDLE, 70.0), (WHITE, &MIDDLE, 22.0)];
    let lakes = paths(&sketch_in(&drawn([300; 2], PAPERS[1], &marks)).unwrap(), StrokeKind::Lake);
    let turns = |at: Vec2| {
        lakes[0].array_windows().map(|&[from, to]| (from - at).angle_to(to - at)).sum::<f32>()
            / std::f32::consts::TAU
    };
    let [island, water] = [0.0, 0.15].map(|east| turns(Vec2::from(MIDDLE[0]) + east * Vec2::X).abs().round());
    assert_eq!((lakes.len(), island, water), (1, 0.0, 1.0));
}

#[test]
fn the_user_says_what_each_colour_is() {
    let lines = drawing(&drawn(
        [300; 2],
        PAPERS[0],
        &[(RED, &RIDGE, 2.0), (GREEN, &RIVER, 2.0), ([0, 220, 255], &PEAK, 5.0)],
    ));
    let given =
        [(Colour::Green, Meaning::River), (Colour::Blue, Meaning::Peak), (Colour::Red, Meaning::Nothing)];
    assert_eq!(kinds(&lines.sketch(&lines.legend(&given))), "peak river");

    // An inland sea has a second coast, round the land that runs off the map.
    let mask = drawing(&drawn([300; 2], PAPERS[0], &[(WHITE, &MIDDLE, 60.0)]));
    for swap in [(Colour::White, Meaning::Sea), (Colour::Black, Meaning::Land)] {
        assert_eq!(kinds(&mask.sketch(&mask.legend(&[swap]))), "coast coast");
    }
}

#[test]
fn an_svg_gives_its_paths_and_its_filled_shapes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sketch.svg");
    let svg = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100"><rect width="100" height="100" fill="#87cdde"/>
        <circle cx="50" cy="50" r="40" fill="green" stroke="black"/><ellipse cx="33" cy="60" rx="9" ry="5" fill="blue"/>
        <g transform="scale(100)"><path d="M.25,.4 .42,.27 .7,.33" style="stroke:red;stroke-width:.01"/></g>
        <path d="M50,20 V80" fill="none" stroke="red"/><path d="M0,0 9,9" stroke="blue" display="none"/></svg>"##;
    std::fs::write(&path, svg).unwrap();
    let Ok(Opened::Drawing(_, drawing)) = open(&path) else { panic!("it is no drawing") };
    let sketch = drawing.sketch(&drawing.legend(&[]));
    assert!(
        kinds(&sketch) == "coast lake ridge ridge" && follows(&paths(&sketch, StrokeKind::Ridge)[0], &RIDGE)
    );
}

#[test]
fn a_heightmap_is_no_sketch() {
    let tinted = RgbaImage::from_fn(64, 64, |x, y| Rgba([4 * x as u8, 200, 2 * y as u8, 255]));
    let mut marked = RgbaImage::from_fn(64, 64, |x, _| Rgba([4 * x as u8, 4 * x as u8, 4 * x as u8, 255]));
    marked.put_pixel(9, 9, Rgba([255, 0, 0, 255]));
    let hills = Seed::new(2).white_noise([24; 2]).resampled([256; 2]);
    let grey = |level: &dyn Fn(f32, f32) -> f32| {
        RgbaImage::from_fn(256, 256, |x, y| {
            let level = level(
                hills[(x as usize, y as usize)],
                Vec2::new(x as f32, y as f32).distance(Vec2::splat(128.0)),
            ) as u8;
            Rgba([level, level, level, 255])
        })
    };
    let (rough, island) =
        (grey(&|hills, _| 128.0 + 60.0 * hills), grey(&|hills, out| 240.0 - 3.0 * out + 20.0 * hills));
    let canyon =
        grey(&|hills, out| 190.0 + 4.0 * hills - (150.0 - 6.0 * (out + 9.0 * hills - 80.0).abs()).max(0.0));
    for picture in [rough, island, canyon, tinted, marked, drawn([64, 64], PAPERS[1], &[])] {
        assert_eq!(sketch_in(&picture), None);
    }
}
