//! Confusion matrices and ROC curves, as SVG.

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use ridgeline_terrain::Class;

use super::confusion::{Confusion, percent};
use crate::roc::Roc;

const PANEL_PX: u32 = 380;
const FONT: (&str, u32) = ("sans-serif", 16);
const FULL_CELL: RGBColor = RGBColor(36, 82, 122);
const CLASS_COLOURS: [RGBColor; 3] = [RGBColor(43, 123, 186), RGBColor(63, 155, 75), RGBColor(181, 101, 29)];
/// A good classifier's curve hugs the corner, so only this much of each axis is drawn.
const SHOWN_RATE: f32 = 0.2;

type Panel<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// A picture with a panel for each of `items`.
pub(super) fn side_by_side<T>(items: &[T], draw: impl Fn(&Panel<'_>, &T) -> Result<()>) -> Result<String> {
    let mut svg = String::new();
    {
        let page =
            SVGBackend::with_string(&mut svg, (PANEL_PX * items.len() as u32, PANEL_PX)).into_drawing_area();
        page.fill(&WHITE)?;
        page.split_evenly((1, items.len()))
            .iter()
            .zip(items)
            .try_for_each(|(panel, item)| draw(panel, item))?;
        page.present()?;
    }
    Ok(svg)
}

pub(super) fn confusion(panel: &Panel<'_>, name: &str, confusion: &Confusion) -> Result<()> {
    let title = format!("{name}: {}", percent(confusion.accuracy()));
    let mut chart = frame(panel, &title).build_cartesian_2d(-0.5..2.5_f32, 2.5..-0.5_f32)?;
    let class = |place: &f32| Class::ALL[*place as usize].name().to_owned();
    let mut axes = chart.configure_mesh();
    axes.disable_mesh().x_labels(3).y_labels(3).x_label_formatter(&class).y_label_formatter(&class);
    axes.label_style(FONT).x_desc("The network's class").y_desc("The rule's class").draw()?;
    for (y, counts) in (0_u8..).map(f32::from).zip(&confusion.0) {
        for (x, &count) in (0_u8..).map(f32::from).zip(counts) {
            let share = count as f64 / counts.iter().sum::<usize>().max(1) as f64;
            let cell = Rectangle::new(
                [(x - 0.5, y - 0.5), (x + 0.5, y + 0.5)],
                FULL_CELL.mix(share.sqrt()).filled(),
            );
            let ink = TextStyle::from(FONT).color(if share > 0.4 { &WHITE } else { &BLACK });
            chart.plotting_area().draw(&cell)?;
            chart.plotting_area().draw(&Text::new(
                count.to_string(),
                (x, y),
                ink.pos(Pos::new(HPos::Center, VPos::Center)),
            ))?;
        }
    }
    Ok(())
}

pub(super) fn roc(panel: &Panel<'_>, name: &str, curves: &[Option<Roc>; 3]) -> Result<()> {
    let mut chart = frame(panel, name).build_cartesian_2d(0.0..SHOWN_RATE, 1.0 - SHOWN_RATE..1.0)?;
    let mut axes = chart.configure_mesh();
    axes.disable_mesh().x_labels(3).y_labels(3).label_style(FONT);
    axes.x_desc("False positive rate").y_desc("True positive rate").draw()?;
    for ((curve, class), colour) in curves.iter().zip(Class::ALL).zip(CLASS_COLOURS) {
        let Some(curve) = curve else { continue };
        let to_the_pixel = |rate: f32| (rate * 1000.0).round() / 1000.0;
        let shown =
            |&[x, y]: &[f32; 2]| (to_the_pixel(x.min(SHOWN_RATE)), to_the_pixel(y.max(1.0 - SHOWN_RATE)));
        let mut points: Vec<_> = curve.0.iter().map(shown).collect();
        points.dedup();
        chart
            .draw_series(LineSeries::new(points, colour.stroke_width(2)))?
            .label(format!("{}, area {:.4}", class.name(), curve.area()))
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 16, y)], colour.stroke_width(2)));
    }
    Ok(chart.configure_series_labels().position(SeriesLabelPosition::LowerRight).label_font(FONT).draw()?)
}

fn frame<'a, 'b>(panel: &'a Panel<'b>, title: &str) -> ChartBuilder<'a, 'static, SVGBackend<'b>> {
    let mut chart = ChartBuilder::on(panel);
    chart.caption(title, FONT).margin(14).x_label_area_size(50).y_label_area_size(90);
    chart
}
