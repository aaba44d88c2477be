use image::Rgba;
use ridgeline_terrain::share_along;

use super::*;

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

fn distance(path: &[Vec2], at: Vec2) -> f32 {
    let to_segment = |&[from, to]: &[Vec2; 2]| from.lerp(to, share_along(from, to, at)).distance(at);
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
            for (kind, path) in KINDS.into_iter().zip([&ridge[..], &peak, &river]) {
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
fn a_coloured_heightmap_is_no_sketch() {
    let tinted = RgbaImage::from_fn(64, 64, |x, y| Rgba([4 * x as u8, 200, 2 * y as u8, 255]));
    let mut marked = RgbaImage::from_fn(64, 64, |x, _| Rgba([4 * x as u8, 4 * x as u8, 4 * x as u8, 255]));
    marked.put_pixel(9, 9, Rgba([255, 0, 0, 255]));
    for picture in [tinted, marked, drawn([64, 64], PAPERS[1], &[])] {
        assert_eq!(sketch_in(&picture), None);
    }
}
