//! A server of Terrarium tiles on loopback, for a world whose heights are known.

use std::io::{BufRead, BufReader, Cursor, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use image::{ImageFormat, Rgb, RgbImage};

/// What the server does with a request.
#[derive(Clone, Copy)]
pub(crate) enum Answer {
    Tile,
    /// The same ground as Terrain-RGB, in a WebP of 512 pixels.
    LargeRgbTile,
    /// With one black pixel in every row.
    FlawedTile,
    StreetMap,
    Status(u16),
    /// The login page of a hotel's network.
    Page,
    HangUp,
    Silence,
}

pub(crate) struct TileServer {
    pub(crate) address: String,
    requests: Arc<AtomicUsize>,
}

impl TileServer {
    /// `answer` is given the number of each request, from 0.
    pub(crate) fn start(answer: impl Fn(usize) -> Answer + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}/{{z}}/{{x}}/{{y}}.png", listener.local_addr().unwrap());
        let requests = Arc::new(AtomicUsize::new(0));
        let counted = Arc::clone(&requests);
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let answer = answer(counted.fetch_add(1, Ordering::SeqCst));
                std::thread::spawn(move || serve(&stream, answer));
            }
        });
        Self { address, requests }
    }

    pub(crate) fn requests(&self) -> usize {
        self.requests.load(Ordering::SeqCst)
    }
}

/// It rises to the north, and waves from west to east.
pub(crate) fn height_m(latitude_deg: f64, longitude_deg: f64) -> f64 {
    2000.0
        + 5000.0 * (latitude_deg - latitude_deg.round())
        + 300.0 * (3600.0 * longitude_deg).to_radians().sin()
}

fn serve(mut stream: &TcpStream, answer: Answer) -> Option<()> {
    let mut lines = BufReader::new(stream).lines().map_while(Result::ok);
    let request = lines.next()?;
    lines.find(String::is_empty)?;
    let (status, body) = match answer {
        Answer::Tile | Answer::LargeRgbTile | Answer::FlawedTile | Answer::StreetMap => {
            (200, tile(answer, request.split(['/', '.']).filter_map(|word| word.parse().ok()).collect()))
        }
        Answer::Status(status) => (status, Vec::new()),
        Answer::Page => (200, b"<html>Sign in</html>".into()),
        Answer::HangUp => return None,
        Answer::Silence => return lines.last().map(drop),
    };
    write!(stream, "HTTP/1.1 {status} OK\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len())
        .ok()?;
    stream.write_all(&body).ok()
}

fn tile(kind: Answer, zoom_x_y: Vec<f64>) -> Vec<u8> {
    let (side_px, format, lowest_m, per_m) = match kind {
        Answer::LargeRgbTile => (512, ImageFormat::WebP, -10_000.0, 10.0),
        _ => (256, ImageFormat::Png, -32_768.0, 256.0),
    };
    let picture = RgbImage::from_fn(side_px, side_px, |x, y| {
        let across = |tile: f64, pixel: u32| {
            (tile + (f64::from(pixel) + 0.5) / f64::from(side_px)) / zoom_x_y[0].exp2() - 0.5
        };
        let latitude_deg = (-std::f64::consts::TAU * across(zoom_x_y[2], y)).sinh().atan().to_degrees();
        let packed = (height_m(latitude_deg, 360.0 * across(zoom_x_y[1], x)) - lowest_m) * per_m;
        let [_, red, green, blue] = (packed as u32).to_be_bytes();
        match kind {
            Answer::FlawedTile if x == 37 * y % 256 => Rgb([0; 3]),
            Answer::StreetMap => Rgb(if x % 40 < 3 { [255, 255, 255] } else { [242, 239, 233] }),
            _ => Rgb([red, green, blue]),
        }
    });
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}
