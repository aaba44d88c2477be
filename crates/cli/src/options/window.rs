//! `--window`: a rectangle of a map.

use glam::{DVec2, Vec2};

use super::misuse;

/// No window is narrower.
const LEAST_SIDE_M: f64 = 1.0;
/// A map's side is rounded where it is printed, so a window may pass it by this much.
const ROUNDING_M: f64 = 0.5;

/// Its north-west and south-east corners, in metres from the map's north-west one.
#[derive(Clone, Copy)]
pub(crate) struct WindowArg(pub(crate) [DVec2; 2]);

impl WindowArg {
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let numbers: Option<Vec<f64>> =
            text.split(',').map(|it| it.trim().parse().ok().filter(|it: &f64| it.is_finite())).collect();
        let Some(&[west, north, east, south]) = numbers.as_deref() else {
            return Err(
                "give four numbers of metres from the north-west corner, such as 1000,500,2000,1500".into()
            );
        };
        if (east - west).min(south - north) < LEAST_SIDE_M {
            return Err(format!("X1 and Y1 must be at least {LEAST_SIDE_M} m more than X0 and Y0"));
        }
        Ok(Self([DVec2::new(west, north), DVec2::new(east, south)]))
    }

    /// Its sides, if it lies on a map of `extent_m`.
    pub(crate) fn extent_on(self, extent_m: Vec2) -> anyhow::Result<Vec2> {
        let Self([north_west_m, south_east_m]) = self;
        if north_west_m.min_element() < 0.0 || south_east_m.cmpgt(extent_m.as_dvec2() + ROUNDING_M).any() {
            let Vec2 { x, y } = extent_m;
            return Err(misuse(format!("the window is not all on the map, which runs from 0,0 to {x},{y}")));
        }
        Ok((south_east_m - north_west_m).as_vec2())
    }
}
