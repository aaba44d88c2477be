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
        Answer::Tile => (200, tile(request.split(['/', '.']).filter_map(|word| word.parse().ok()).collect())),
        Answer::Status(status) => (status, Vec::new()),
        Answer::Page => (200, b"<html>Sign in</html>".into()),
        Answer::HangUp => return None,
        Answer::Silence => return lines.last().map(drop),
    };
    write!(stream, "HTTP/1.1 {status} OK\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len())
        .ok()?;
    stream.write_all(&body).ok()
}

fn tile(zoom_x_y: Vec<f64>) -> Vec<u8> {
    let picture = RgbImage::from_fn(256, 256, |x, y| {
        let across =
            |tile: f64, pixel: u32| (tile + (f64::from(pixel) + 0.5) / 256.0) / zoom_x_y[0].exp2() - 0.5;
        let latitude_deg = (-std::f64::consts::TAU * across(zoom_x_y[2], y)).sinh().atan().to_degrees();
        let packed = (height_m(latitude_deg, 360.0 * across(zoom_x_y[1], x)) + 32_768.0) * 256.0;
        let [_, red, green, blue] = (packed as u32).to_be_bytes();
        Rgb([red, green, blue])
    });
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}
