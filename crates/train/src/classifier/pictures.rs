//! Confusion matrices and ROC curves, as SVG.

use ridgeline_terrain::{Class, lerp};

use super::confusion::{Confusion, percent};
use crate::roc::Roc;

const PLOT_PX: f32 = 240.0;
/// The room west of a plot and north of it. Each panel has as much again on its other sides.
const MARGIN_PX: [f32; 2] = [90.0, 50.0];
const FULL_CELL: [f32; 3] = [36.0, 82.0, 122.0];
const CLASS_COLOURS: [&str; 3] = ["#2b7bba", "#3f9b4b", "#b5651d"];
/// A good classifier's curve hugs the corner, so only this much of each axis is drawn.
const SHOWN_RATE: f32 = 0.2;

/// A whole picture of panels, each drawn with its plot's north-west corner at the origin.
pub(super) fn side_by_side(panels: &[String]) -> String {
    let ([left, top], pitch) = (MARGIN_PX, PLOT_PX + 1.3 * MARGIN_PX[0]);
    let (width, height) = (pitch * panels.len() as f32, PLOT_PX + 2.0 * top);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' font-family='sans-serif' \
         font-size='13' text-anchor='middle'>\n<rect width='{width}' height='{height}' fill='white' stroke='none'/>\n"
    );
    for (index, panel) in panels.iter().enumerate() {
        svg += &format!("<g transform='translate({} {top})'>\n{panel}</g>\n", left + index as f32 * pitch);
    }
    svg + "</svg>\n"
}

pub(super) fn confusion(name: &str, confusion: &Confusion) -> String {
    let cell = PLOT_PX / 3.0;
    let title = format!("{name}: {}", percent(confusion.accuracy()));
    let mut svg = frame(&title, "The network's class", "The rule's class");
    for (row, counts) in confusion.0.iter().enumerate() {
        let (top, class) = (row as f32 * cell, Class::ALL[row].name());
        svg += &text([-34.0, top + cell / 2.0 + 4.0], "black", class);
        svg += &text([top + cell / 2.0, PLOT_PX + 18.0], "black", class);
        for (column, &count) in counts.iter().enumerate() {
            let (left, share) =
                (column as f32 * cell, count as f32 / counts.iter().sum::<usize>().max(1) as f32);
            let [red, green, blue] = FULL_CELL.map(|full| lerp(255.0, full, share.sqrt()) as u8);
            let fill = format!("#{red:02x}{green:02x}{blue:02x}");
            svg += &format!(
                "<rect x='{left}' y='{top}' width='{cell}' height='{cell}' fill='{fill}' stroke='#bbb'/>\n"
            );
            let ink = if share > 0.4 { "white" } else { "black" };
            svg += &text([left + cell / 2.0, top + cell / 2.0 + 4.0], ink, &count.to_string());
        }
    }
    svg
}

pub(super) fn roc(name: &str, curves: &[Option<Roc>; 3]) -> String {
    let mut svg = frame(name, "False positive rate", "True positive rate");
    for share in [0.0, 0.5, 1.0] {
        svg += &text([share * PLOT_PX, PLOT_PX + 18.0], "black", &format!("{:.1}", share * SHOWN_RATE));
        svg += &text([-18.0, share * PLOT_PX + 4.0], "black", &format!("{:.1}", 1.0 - share * SHOWN_RATE));
    }
    for (index, (curve, colour)) in curves.iter().zip(CLASS_COLOURS).enumerate() {
        let Some(curve) = curve else { continue };
        let px = |rate: f32| (rate / SHOWN_RATE).min(1.0) * PLOT_PX;
        let mut points: Vec<_> =
            curve.0.iter().map(|[x, y]| format!("{:.0},{:.0}", px(*x), px(1.0 - y))).collect();
        points.dedup();
        svg += &format!(
            "<polyline points='{}' fill='none' stroke='{colour}' stroke-width='2'/>\n",
            points.join(" ")
        );
        let legend = format!("{}, area {:.4}", Class::ALL[index].name(), curve.area());
        svg += &text([0.62 * PLOT_PX, PLOT_PX - 56.0 + 20.0 * index as f32], colour, &legend);
    }
    svg
}

fn frame(title: &str, across: &str, up: &str) -> String {
    let middle = PLOT_PX / 2.0;
    format!(
        "<rect width='{PLOT_PX}' height='{PLOT_PX}' fill='none' stroke='#bbb'/>\n{}{}<g transform='rotate(-90)'>{}</g>\n",
        text([middle, -18.0], "black", title),
        text([middle, PLOT_PX + 40.0], "#666", across),
        text([-middle, -74.0], "#666", up),
    )
}

fn text([x, y]: [f32; 2], colour: &str, words: &str) -> String {
    format!("<text x='{x:.0}' y='{y:.0}' fill='{colour}' stroke='none'>{words}</text>\n")
}
