//! Getting one tile, from the cache or from its server.

use std::fs;
use std::io::Write;
use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use ridgeline_formats::{read_terrarium_tile, write_whole};
use ridgeline_terrain::{Field, Progress};
use ureq::http::Uri;
use ureq::{Agent, Proxy};
use xxhash_rust::xxh3::xxh3_64;

use super::PlaceError;

pub(super) const TILE_PX: usize = 256;
const AWS_TERRAIN_TILES: &str = "https://s3.amazonaws.com/elevation-tiles-prod/terrarium/{z}/{x}/{y}.png";
const ADDRESS_VARIABLE: &str = "RIDGELINE_TILE_ADDRESS";
/// A tile is about 150 kB.
const MOST_TILE_BYTES: u64 = 2 << 20;
/// Before the second try, and before the third.
const PAUSES: [Duration; 2] = [Duration::from_millis(200), Duration::from_millis(800)];

/// Where Terrarium tiles come from.
#[derive(Clone, Debug, PartialEq)]
pub struct TileSource {
    /// With `{z}`, `{x}` and `{y}` in place of a tile's zoom, column and row.
    pub address: String,
    /// The folder that keeps every tile once it is downloaded.
    pub cache: PathBuf,
    /// For one try at one tile.
    pub timeout: Duration,
}

/// AWS Terrain Tiles, unless the environment names others, cached in the platform's usual place.
impl Default for TileSource {
    fn default() -> Self {
        Self {
            address: std::env::var(ADDRESS_VARIABLE).unwrap_or_else(|_| AWS_TERRAIN_TILES.into()),
            cache: dirs::cache_dir().unwrap_or_else(std::env::temp_dir).join("ridgeline").join("tiles"),
            timeout: Duration::from_secs(15),
        }
    }
}

impl TileSource {
    /// The server's name, if the address is one that could be asked.
    pub fn host(&self) -> Result<String, PlaceError> {
        let address: Option<Uri> = self.address_of(Tile { zoom: 0, x: 0, y: 0 }).parse().ok();
        let has_places = ["{z}", "{x}", "{y}"].iter().all(|place| self.address.contains(place));
        let address =
            address.filter(|address| has_places && matches!(address.scheme_str(), Some("http" | "https")));
        address.as_ref().and_then(Uri::host).map(String::from).ok_or(PlaceError::BadAddress)
    }

    fn address_of(&self, Tile { zoom, x, y }: Tile) -> String {
        let address = self.address.trim().replace("{z}", &zoom.to_string());
        address.replace("{x}", &x.to_string()).replace("{y}", &y.to_string())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub(super) zoom: u32,
    pub(super) x: usize,
    pub(super) y: usize,
}

pub(super) struct Client<'a> {
    source: &'a TileSource,
    host: String,
    agent: Agent,
}

impl<'a> Client<'a> {
    pub(super) fn new(source: &'a TileSource) -> Result<Self, PlaceError> {
        let host = source.host()?;
        let is_this_computer = host == "localhost"
            || host.trim_matches(['[', ']']).parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
        let agent = Agent::config_builder()
            .proxy(Proxy::try_from_env().filter(|_| !is_this_computer))
            .timeout_global(Some(source.timeout))
            .user_agent(concat!("Ridgeline/", env!("CARGO_PKG_VERSION")));
        Ok(Self { source, host, agent: agent.build().new_agent() })
    }

    pub(super) fn heights_m(&self, tile: Tile, progress: &Progress) -> Result<Field, PlaceError> {
        let decode = |bytes: &[u8]| {
            read_terrarium_tile(bytes).ok().filter(|heights_m| heights_m.size() == [TILE_PX; 2])
        };
        let address = self.source.address_of(tile);
        let cached = self.source.cache.join(format!("{:016x}.png", xxh3_64(address.as_bytes())));
        if let Some(heights_m) = fs::read(&cached).ok().and_then(|bytes| decode(&bytes)) {
            return Ok(heights_m);
        }
        let bytes = self.download(&address, progress)?;
        let heights_m = decode(&bytes).ok_or(PlaceError::NotATile { address })?;
        // A cache that cannot be written only costs another download.
        fs::create_dir_all(&self.source.cache).ok();
        write_whole(&cached, |out| out.write_all(&bytes)).ok();
        Ok(heights_m)
    }

    fn download(&self, address: &str, progress: &Progress) -> Result<Vec<u8>, PlaceError> {
        let mut pauses = PAUSES.into_iter();
        loop {
            progress.check()?;
            let body = |mut answer: ureq::http::Response<ureq::Body>| {
                answer.body_mut().with_config().limit(MOST_TILE_BYTES).read_to_vec()
            };
            let (error, may_pass) = match self.agent.get(address).call().and_then(body) {
                Ok(bytes) => return Ok(bytes),
                Err(ureq::Error::StatusCode(status)) => (
                    PlaceError::Refused { address: address.into(), status },
                    matches!(status, 408 | 429 | 500..),
                ),
                Err(ureq::Error::BodyExceedsLimit(_)) => {
                    (PlaceError::NotATile { address: address.into() }, false)
                }
                Err(error) => (PlaceError::Offline { host: self.host.clone(), cause: plainly(error) }, true),
            };
            std::thread::sleep(pauses.next().filter(|_| may_pass).ok_or(error)?);
        }
    }
}

fn plainly(error: ureq::Error) -> String {
    match error {
        ureq::Error::Timeout(_) => "it did not answer in time".into(),
        ureq::Error::Io(error) => error.to_string(),
        error => error.to_string(),
    }
}
