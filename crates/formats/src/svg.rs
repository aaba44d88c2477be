//! SVG, as Inkscape and others draw it. Text and embedded pictures are left out.

use std::io::Read;

use glam::Vec2;
use image::RgbaImage;
use resvg::tiny_skia::{self, FillRule, PathSegment, Pixmap, Point, Transform};
use resvg::usvg::{self, Group, ImageHrefResolver, Node, Paint, Resolvers, Tree};
use ridgeline_terrain::line_length;

use crate::Problem;
use crate::text::decoded;

const FORMAT: &str = "SVG";
const MOST_BYTES: u64 = 32 << 20;
/// Along the longer side of what it is drawn on.
const SIDE_PX: f32 = 1024.0;
/// A curve is followed in steps about this long, and in at most so many.
const STEP_PX: f32 = 6.0;
const MOST_STEPS: f32 = 200.0;
const MOST_POINTS: usize = 1 << 20;

/// The paths of an SVG.
#[derive(Debug)]
pub struct Vectors {
    /// The filled ones alone, painted as large as the whole picture is.
    pub fills: RgbaImage,
    /// The colour of each other one, and its points in those pixels. A closed one ends with its first point.
    pub lines: Vec<([u8; 3], Vec<Vec2>)>,
}

/// Whether a file that begins with `start` is an SVG.
pub(crate) fn starts(start: &[u8]) -> bool {
    let mut text = Vec::new();
    decoded(start).read_to_end(&mut text).is_ok() && text.windows(4).any(|letters| letters == b"<svg")
}

pub(crate) fn read(file: impl Read) -> Result<(RgbaImage, Vectors), Problem> {
    let mut text = Vec::new();
    if decoded(file).take(MOST_BYTES + 1).read_to_end(&mut text).map_err(Problem::Io)? as u64 > MOST_BYTES {
        return Err(Problem::Unread { name: "an SVG of over 32 MB", remedy: "export it as a PNG" });
    }
    // The usual resolver would open any file that the drawing names.
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let tree =
        Tree::from_str(&String::from_utf8_lossy(&text), &usvg::Options::default(), &Resolvers { image_href });
    let tree = tree.map_err(|error| Problem::damaged(FORMAT, error))?;
    let size = Vec2::new(tree.size().width(), tree.size().height());
    let scale = SIDE_PX / size.max_element();
    let [width, height] = (size * scale).round().max(Vec2::splat(2.0)).to_array().map(|side| side as u32);
    let mut whole = Pixmap::new(width, height).ok_or_else(|| Problem::damaged(FORMAT, "it has no size"))?;
    let (mut fills, mut lines, fitted) = (whole.clone(), Vec::new(), Transform::from_scale(scale, scale));
    let mut room = MOST_POINTS;
    sort_paths(tree.root(), fitted, &mut fills, &mut lines, &mut room)
        .ok_or(Problem::Unread { name: "an SVG with so many lines", remedy: "export it as a PNG" })?;
    resvg::render(&tree, fitted, &mut whole.as_mut());
    Ok((pixels(&whole), Vectors { fills: pixels(&fills), lines }))
}

/// Paints each filled path of `group` on `fills`, and adds each other one to `lines`, while there is `room`.
fn sort_paths(
    group: &Group,
    fitted: Transform,
    fills: &mut Pixmap,
    lines: &mut Vec<([u8; 3], Vec<Vec2>)>,
    room: &mut usize,
) -> Option<()> {
    for node in group.children().iter().filter(|_| group.opacity().get() > 0.0) {
        let path = match node {
            Node::Group(group) => {
                sort_paths(group, fitted, fills, lines, room)?;
                continue;
            }
            Node::Path(path) if path.is_visible() => path,
            _ => continue,
        };
        let Some(shape) = path.data().clone().transform(fitted.pre_concat(path.abs_transform())) else {
            continue;
        };
        let stroke = path.stroke().filter(|it| it.opacity().get() > 0.0).and_then(|it| colour(it.paint()));
        let fill = path
            .fill()
            .filter(|it| it.opacity().get() > 0.0)
            .and_then(|it| Some((colour(it.paint())?, it.rule())));
        // An open path is filled black unless it says otherwise, and a white fill only hides the page.
        let is_area =
            |rgb: [u8; 3]| shape.segments().any(|it| it == PathSegment::Close) && rgb != [u8::MAX; 3];
        match (fill, stroke) {
            (Some((rgb @ [red, green, blue], rule)), _) if stroke.is_none() || is_area(rgb) => {
                let mut paint = tiny_skia::Paint::default();
                paint.set_color_rgba8(red, green, blue, u8::MAX);
                let rule =
                    if rule == usvg::FillRule::EvenOdd { FillRule::EvenOdd } else { FillRule::Winding };
                fills.fill_path(&shape, &paint, rule, Transform::identity(), None);
            }
            (_, Some(rgb)) => {
                let page = Vec2::new(fills.width() as f32, fills.height() as f32);
                let is_shown = |at: &Vec2| at.cmpge(Vec2::ZERO).all() && at.cmple(page).all();
                let shown = flattened(&shape, room)?.into_iter().filter(|line| line.iter().any(is_shown));
                lines.extend(shown.map(|line| (rgb, line)));
            }
            _ => {}
        }
    }
    Some(())
}

fn colour(paint: &Paint) -> Option<[u8; 3]> {
    let colour = match paint {
        Paint::Color(colour) => *colour,
        Paint::LinearGradient(gradient) => gradient.stops().first()?.color(),
        Paint::RadialGradient(gradient) => gradient.stops().first()?.color(),
        Paint::Pattern(_) => return None,
    };
    Some([colour.red, colour.green, colour.blue])
}

/// Nothing, if that takes more points than there is `room` for.
fn flattened(shape: &tiny_skia::Path, room: &mut usize) -> Option<Vec<Vec<Vec2>>> {
    let (mut lines, at) = (Vec::<Vec<Vec2>>::new(), |point: Point| Vec2::new(point.x, point.y));
    for segment in shape.segments() {
        let (line, mut controls) = match (segment, lines.last_mut()) {
            (PathSegment::MoveTo(start), _) => {
                lines.push(vec![at(start)]);
                continue;
            }
            (_, None) => continue,
            (PathSegment::LineTo(end), Some(line)) => (line, vec![at(end)]),
            (PathSegment::QuadTo(handle, end), Some(line)) => (line, vec![at(handle), at(end)]),
            (PathSegment::CubicTo(first, second, end), Some(line)) => {
                (line, vec![at(first), at(second), at(end)])
            }
            (PathSegment::Close, Some(line)) => {
                let start = line[0];
                (line, vec![start])
            }
        };
        controls.insert(0, line[line.len() - 1]);
        let length_px = line_length(&controls);
        let steps = (length_px / STEP_PX).ceil().min(MOST_STEPS) as usize;
        *room = room.checked_sub(steps)?;
        line.extend((1..=steps).map(|step| bezier(&controls, step as f32 / steps as f32)));
    }
    Some(lines)
}

fn bezier(controls: &[Vec2], share: f32) -> Vec2 {
    match controls {
        [only] => *only,
        _ => {
            bezier(&controls[..controls.len() - 1], share) * (1.0 - share)
                + bezier(&controls[1..], share) * share
        }
    }
}

fn pixels(pixmap: &Pixmap) -> RgbaImage {
    RgbaImage::from_fn(pixmap.width(), pixmap.height(), |x, y| {
        let colour = pixmap.pixels()[(y * pixmap.width() + x) as usize].demultiply();
        [colour.red(), colour.green(), colour.blue(), colour.alpha()].into()
    })
}
