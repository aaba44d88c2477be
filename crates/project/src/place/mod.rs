//! The real ground around a place on the Earth. Nothing else in Ridgeline touches the network.

mod location;
mod tiles;

use std::f64::consts::{PI, TAU};
use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use glam::DVec2;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use ridgeline_formats::Map;
use ridgeline_terrain::{Cancelled, Field, Progress};

pub use self::location::Location;
pub use self::tiles::TileSource;
use self::tiles::{Client, Fetched, TILE_PX, TileAddress};

const EQUATOR_M: f64 = 40_075_016.686;
const DEEPEST_ZOOM: f64 = 15.0;
const DOWNLOADS_AT_ONCE: usize = 4;

/// The credit that the sources of Mapzen's tiles require, in their own words.
const ATTRIBUTION: &str = "Terrain Tiles by Mapzen; \
    ArcticDEM terrain data DEM(s) were created from DigitalGlobe, Inc., imagery and funded under National \
    Science Foundation awards 1043681, 1559691, and 1542736; \
    Australia terrain data © Commonwealth of Australia (Geoscience Australia) 2017; \
    Austria terrain data © offene Daten Österreichs – Digitales Geländemodell (DGM) Österreich; \
    Canada terrain data contains information licensed under the Open Government Licence – Canada; \
    Europe terrain data produced using Copernicus data and information funded by the European Union - EU-DEM \
    layers; \
    Global ETOPO1 terrain data U.S. National Oceanic and Atmospheric Administration; \
    Mexico terrain data source: INEGI, Continental relief, 2016; \
    New Zealand terrain data Copyright 2011 Crown copyright (c) Land Information New Zealand and the New \
    Zealand Government (All rights reserved); \
    Norway terrain data © Kartverket; \
    United Kingdom terrain data © Environment Agency copyright and/or database right 2015. All rights \
    reserved; \
    United States 3DEP (formerly NED) and global GMTED2010 and SRTM terrain data courtesy of the U.S. \
    Geological Survey.";

/// A square of the Earth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// Its middle.
    pub centre: Location,
    /// The length of each side, in [`Place::WIDTHS_M`].
    pub width_m: f32,
}

/// Why a place could not be opened.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message describes its variant")]
pub enum PlaceError {
    #[error(
        "cannot reach {host} ({cause}); you may be offline. Tiles that came whole before need no connection"
    )]
    Offline { host: String, cause: String },
    #[error("{address} answered with error {status}; check the tile address, or try again later")]
    Refused { address: String, status: u16 },
    #[error(
        "{address} is not an elevation tile, which is Terrarium or Terrain-RGB of 256 or 512 pixels; check the tile address"
    )]
    NotATile { address: String },
    #[error("the tile address must start with http:// or https://, and hold {{z}}, {{x}} and {{y}}")]
    BadAddress,
    #[error("the tiles end 85° from the equator; choose a narrower place, or one further from the pole")]
    TooNearAPole,
    #[error("the tiles have no heights there; choose another place")]
    NoData,
    #[error("cannot start the downloads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("the download was cancelled")]
    Cancelled(#[from] Cancelled),
}

impl Place {
    /// From a village to a small country. Wider, and the projection's scale would vary too much within it.
    pub const WIDTHS_M: RangeInclusive<f32> = 500.0..=500_000.0;
    /// About this many samples across is a good map to edit.
    pub const USUAL_SAMPLES: usize = 1025;

    /// Its ground, on the tiles' own pixels at the zoom that has nearest to `samples` across it.
    pub fn open(self, samples: usize, source: &TileSource, progress: &Progress) -> Result<Map, PlaceError> {
        let client = Client::new(source)?;
        let PixelSquare { zoom, corner_px: [west, north], cells } = self.vicinity(samples)?;
        let covering = |first: usize| first / TILE_PX..=(first + cells) / TILE_PX;
        let places: Vec<_> = covering(north).flat_map(|y| covering(west).map(move |x| [x, y])).collect();
        let tiles = fetched(
            &client,
            &places.iter().map(|&[x, y]| TileAddress { zoom, x: x % (1 << zoom), y }).collect::<Vec<_>>(),
            progress,
        )?;

        let columns = covering(west).count();
        let heights_m = Field::from_fn([cells + 1; 2], |x, y| {
            let (x, y) = (west % TILE_PX + x, north % TILE_PX + y);
            tiles[y / TILE_PX * columns + x / TILE_PX]
                .as_ref()
                .map_or(f32::NAN, |it| it[(x % TILE_PX, y % TILE_PX)])
        });
        let corners = [0, cells].map(|step| {
            let across =
                (DVec2::new((west + step) as f64, (north + step) as f64) + 0.5) / (TILE_PX << zoom) as f64;
            (across - 0.5) * DVec2::new(EQUATOR_M, -EQUATOR_M)
        });
        let attribution = match source.is_mapzen() {
            true => ATTRIBUTION.into(),
            false => {
                format!("Elevation tiles from {}, with the credit that its terms ask for", source.host()?)
            }
        };
        Map::of_web_tiles(heights_m, self.width_m / cells as f32, corners, attribution)
            .ok_or(PlaceError::NoData)
    }

    fn vicinity(self, samples: usize) -> Result<PixelSquare, PlaceError> {
        let latitude = self.centre.latitude_deg.to_radians();
        // In Web Mercator the world is a square, of side 1 here.
        let width = f64::from(self.width_m) / (EQUATOR_M * latitude.cos());
        let centre =
            [self.centre.longitude_deg / 360.0 + 0.5, 0.5 - (PI / 4.0 + latitude / 2.0).tan().ln() / TAU];
        let zoom = (samples as f64 / TILE_PX as f64 / width).log2().round().clamp(0.0, DEEPEST_ZOOM);
        let world_px = TILE_PX as f64 * zoom.exp2();
        let cells = (width * world_px).round().max(1.0);
        // A pixel's height is that of its middle.
        let [west, north] = centre.map(|along| (along * world_px - 0.5 - cells / 2.0).round());
        if !(0.0..world_px - cells).contains(&north) {
            return Err(PlaceError::TooNearAPole);
        }
        let corner_px = [west.rem_euclid(world_px) as usize, north as usize];
        Ok(PixelSquare { zoom: zoom as u32, corner_px, cells: cells as usize })
    }
}

/// The heights of each of `tiles`, or nothing for the few that the server may lack.
fn fetched(
    client: &Client<'_>,
    tiles: &[TileAddress],
    progress: &Progress,
) -> Result<Vec<Option<Field>>, PlaceError> {
    let arrived = Mutex::new(Vec::<(usize, Fetched)>::new());
    let fetch = |(index, &tile)| {
        let fetched = client.fetch(tile, progress)?;
        let mut arrived = arrived.lock().unwrap_or_else(PoisonError::into_inner);
        arrived.push((index, fetched));
        Ok(progress.reach(arrived.len() as f32 / tiles.len() as f32)?)
    };
    // Threads of their own, as waiting on the network would hold up the previews.
    let downloads = ThreadPoolBuilder::new().num_threads(DOWNLOADS_AT_ONCE).build()?;
    let outcome: Result<(), PlaceError> =
        downloads.install(|| tiles.par_iter().enumerate().try_for_each(fetch));
    let mut arrived = arrived.into_inner().unwrap_or_else(PoisonError::into_inner);
    // A street map's tile of one colour may pass for heights, so nothing is kept from a server that has failed once.
    if !matches!(outcome, Err(PlaceError::NotATile { .. })) {
        arrived.iter().for_each(|(_, tile)| client.cache(tile));
    }
    outcome?;
    arrived.sort_by_key(|&(index, _)| index);
    let missing = arrived.iter().filter(|(_, tile)| tile.heights_m.is_err()).count();
    let is_too_many = missing == tiles.len() || missing > (tiles.len() / 4).max(1);
    let heights_m = arrived.into_iter().map(|(_, tile)| tile.heights_m);
    heights_m.map(|it| if is_too_many { it.map(Some) } else { Ok(it.ok()) }).collect()
}

/// A square of the pixels of one zoom level.
struct PixelSquare {
    zoom: u32,
    corner_px: [usize; 2],
    cells: usize,
}
