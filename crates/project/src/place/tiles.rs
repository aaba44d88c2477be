//! Getting one tile, from the cache or from its server.

use std::fs;
use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use ridgeline_formats::{read_elevation_tile, write_expendable};
use ridgeline_terrain::{Field, Progress};
use ureq::http::Uri;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Proxy};
use xxhash_rust::xxh3::xxh3_64;

use super::PlaceError;

pub(super) const TILE_PX: usize = 256;
const AWS_TERRAIN_TILES: &str = "https://s3.amazonaws.com/elevation-tiles-prod/terrarium/{z}/{x}/{y}.png";
const ADDRESS_VARIABLE: &str = "RIDGELINE_TILE_ADDRESS";
/// A tile is about 150 kB, or four times that at 512 pixels.
const MOST_TILE_BYTES: u64 = 4 << 20;
/// Before the second try, and before the third.
const PAUSES: [Duration; 2] = [Duration::from_millis(200), Duration::from_millis(800)];

/// Where Terrarium or Terrain-RGB tiles come from.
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
        let address: Option<Uri> = self.address_of(TileAddress { zoom: 0, x: 0, y: 0 }).parse().ok();
        let has_places = ["{z}", "{x}", "{y}"].iter().all(|place| self.address.contains(place));
        let address =
            address.filter(|address| has_places && matches!(address.scheme_str(), Some("http" | "https")));
        address.as_ref().and_then(Uri::host).map(String::from).ok_or(PlaceError::BadAddress)
    }

    /// Whether its tiles are Mapzen's, by any of the addresses of their bucket.
    pub fn is_mapzen(&self) -> bool {
        self.address.contains("elevation-tiles-prod")
    }

    fn address_of(&self, TileAddress { zoom, x, y }: TileAddress) -> String {
        let address = self.address.trim().replace("{z}", &zoom.to_string());
        address.replace("{x}", &x.to_string()).replace("{y}", &y.to_string())
    }
}

#[derive(Clone, Copy)]
pub(super) struct TileAddress {
    pub(super) zoom: u32,
    pub(super) x: usize,
    pub(super) y: usize,
}

pub(super) struct Fetched {
    /// With NaN where it is black; or the server's answer, if it has no such tile.
    pub(super) heights_m: Result<Field, PlaceError>,
    /// Where its bytes would be cached, if it is new and has no flaw.
    to_cache: Option<(PathBuf, Vec<u8>)>,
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
        // A company's network may have certificates of its own, which only the system knows.
        #[expect(
            deprecated,
            reason = "public tiles need no post-quantum keys, which take a far larger library"
        )]
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let agent = Agent::config_builder()
            .tls_config(tls.build())
            .proxy(Proxy::try_from_env().filter(|_| !is_this_computer))
            .timeout_global(Some(source.timeout))
            .user_agent(concat!("Ridgeline/", env!("CARGO_PKG_VERSION")));
        Ok(Self { source, host, agent: agent.build().new_agent() })
    }

    pub(super) fn fetch(&self, tile: TileAddress, progress: &Progress) -> Result<Fetched, PlaceError> {
        let address = self.source.address_of(tile);
        let cached = self.source.cache.join(format!("{:016x}.png", xxh3_64(address.as_bytes())));
        if let Some(heights_m) = fs::read(&cached).ok().and_then(|bytes| decoded(&bytes)).filter(is_whole) {
            return Ok(Fetched { heights_m: Ok(heights_m), to_cache: None });
        }
        let bytes = match self.download(&address, progress) {
            // Amazon's servers say 403 for what they do not have.
            Err(missing @ PlaceError::Refused { status: 204 | 403 | 404, .. }) => {
                return Ok(Fetched { heights_m: Err(missing), to_cache: None });
            }
            bytes => bytes?,
        };
        let heights_m =
            decoded(&bytes).ok_or_else(|| PlaceError::NotATile { address: without_key(&address) })?;
        Ok(Fetched { to_cache: is_whole(&heights_m).then_some((cached, bytes)), heights_m: Ok(heights_m) })
    }

    /// A cache that cannot be written only costs another download.
    pub(super) fn cache(&self, tile: &Fetched) {
        if let Some((path, bytes)) = &tile.to_cache {
            write_expendable(path, bytes);
        }
    }

    fn download(&self, address: &str, progress: &Progress) -> Result<Vec<u8>, PlaceError> {
        let mut pauses = PAUSES.into_iter();
        loop {
            progress.check()?;
            let body = |mut answer: ureq::http::Response<ureq::Body>| {
                if answer.status() == 204 {
                    return Err(ureq::Error::StatusCode(204));
                }
                answer.body_mut().with_config().limit(MOST_TILE_BYTES).read_to_vec()
            };
            let (error, may_pass) = match self.agent.get(address).call().and_then(body) {
                Ok(bytes) => return Ok(bytes),
                Err(ureq::Error::StatusCode(status)) => (
                    PlaceError::Refused { address: without_key(address), status },
                    matches!(status, 408 | 429 | 500..),
                ),
                Err(ureq::Error::BodyExceedsLimit(_)) => {
                    (PlaceError::NotATile { address: without_key(address) }, false)
                }
                Err(error) => (PlaceError::Offline { host: self.host.clone(), cause: plainly(error) }, true),
            };
            std::thread::sleep(pauses.next().filter(|_| may_pass).ok_or(error)?);
        }
    }
}

/// The heights of a tile on [`TILE_PX`] samples a side, unless it is no elevation tile.
fn decoded(bytes: &[u8]) -> Option<Field> {
    let heights_m = read_elevation_tile(bytes)?;
    let fine = [1, 2].into_iter().find(|fine| heights_m.size() == [fine * TILE_PX; 2])?;
    let sum = |x: usize, y: usize| {
        (0..fine * fine).map(|it| heights_m[(fine * x + it % fine, fine * y + it / fine)]).sum::<f32>()
    };
    Some(Field::from_fn([TILE_PX; 2], |x, y| sum(x, y) / (fine * fine) as f32))
}

fn is_whole(heights_m: &Field) -> bool {
    !heights_m.cells().iter().any(|height_m| height_m.is_nan())
}

/// An address as a message may show it. Its query may hold the user's key.
fn without_key(address: &str) -> String {
    address.split('?').next().unwrap_or_default().into()
}

fn plainly(error: ureq::Error) -> String {
    match error {
        ureq::Error::Timeout(_) => "it did not answer in time".into(),
        ureq::Error::Io(error) => error.to_string(),
        error => error.to_string(),
    }
}
