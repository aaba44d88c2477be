//! Exports, read back as an engine would read them.
#![expect(clippy::unwrap_used, reason = "a failed fixture is a failed test")]

mod geometry;
mod heights;
mod presets;
mod replacing;
mod scale;

use std::fs;
use std::path::PathBuf;

use glam::{DVec2, Vec2, Vec3};
use image::{ColorType, DynamicImage};
use ridgeline_formats::{
    Export, ExportError, Extra, Fit, Hints, Picture, PlanError, Preset, Summary, Unit, read_map,
    read_map_with,
};
use ridgeline_terrain::{Field, Heightfield, Progress, River, RiverKind, Roadway, Station, Terrain, Texture};
use serde_json::Value;

/// Places on the F's top bar, its middle bar and the foot of its stem, then the three that mirror them.
const ON_THE_F: [[f32; 2]; 3] = [[0.75, 0.17], [0.55, 0.47], [0.22, 0.83]];
const OFF_THE_F: [[f32; 2]; 3] = [[0.75, 0.83], [0.78, 0.47], [0.45, 0.7]];

/// A snowy F, 2000 m high, that stands in a sea 30 m deep. The map is 6400 m square.
fn letter() -> Terrain {
    let heights_m = Field::from_fn([65, 65], |x, y| match (x, y) {
        (8..=20, 6..=58) | (8..=56, 6..=16) | (8..=42, 25..=35) => 2000.0 - x as f32,
        _ => -30.0,
    });
    Terrain::new(Heightfield { heights_m, cell_m: 100.0 }, 0.0)
}

fn hills() -> Terrain {
    let heights_m = Field::from_fn([65, 33], |x, y| 400.0 * (0.3 * x as f32).sin() + 31.0 * y as f32);
    Terrain::new(Heightfield { heights_m, cell_m: 50.0 }, 40.0)
}

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn plan(&self, name: &str, preset: Option<Preset>) -> Export {
        Export::new(self.path(name), preset)
    }

    fn picture(&self, name: &str) -> DynamicImage {
        image::open(self.path(name)).unwrap()
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&fs::read(self.path(name)).unwrap()).unwrap()
    }

    fn contents(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let mut paths: Vec<_> =
            fs::read_dir(self.0.path()).unwrap().map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        paths.into_iter().map(|path| (path.clone(), fs::read(path).unwrap_or_default())).collect()
    }
}

fn write(export: &Export, terrain: &Terrain) -> Summary {
    export.write(terrain, terrain.ground.heights_m.size(), &Progress::default()).unwrap()
}

fn channel(picture: &DynamicImage, channel: usize) -> Field {
    let levels = picture.to_rgba16().pixels().map(|pixel| f32::from(pixel[channel])).collect();
    Field::new([picture.width() as usize, picture.height() as usize], levels)
}

fn shows_the_f(field: &Field) -> bool {
    let (lowest, highest) = field.range();
    let is_high =
        |place: &[f32; 2]| field.sample(field.span() * glam::Vec2::from(*place)) > (lowest + highest) / 2.0;
    ON_THE_F.iter().all(is_high) && !OFF_THE_F.iter().any(is_high)
}

fn assert_near(measured: &Value, expected: f64) {
    assert!(
        (measured.as_f64().unwrap() - expected).abs() <= 1e-5 * expected.abs(),
        "{measured} is not {expected}"
    );
}
