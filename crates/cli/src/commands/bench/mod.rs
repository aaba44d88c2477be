//! `ridgeline bench`.

mod edits;

use std::fmt;
use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::DVec2;
use ridgeline_document::{Sketch, Stroke, StrokeKind, Texture};
use ridgeline_nets::Kernels;
use ridgeline_pipeline::stages::{Guide, Outline};
use ridgeline_pipeline::{build, build_whole, detailer};
use ridgeline_project::ScriptFile;
use ridgeline_terrain::{Cues, Footprint, Grid, LandPreset, Method, Octaves, Procedure, Seed};
use serde::Serialize;

use self::edits::Edits;
use crate::console;
use crate::options::network::Network;

const TIME_FOR_EACH: Duration = Duration::from_secs(1);
const FEWEST_RUNS: usize = 3;
const CROWDS: [usize; 2] = [18_000, 180_000];
const LARGE_SAMPLES: [usize; 3] = [1025, 2049, 4097];
/// The costliest kind of window: far down the levels, and on a spacing that needs the most of its level.
const WINDOW_SPACING_M: f64 = 0.69;
const PROCEDURAL_SAMPLES: usize = 1025;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Also time builds of 1025², 2049² and 4097², beside smooth enlargement, and a window of 1025²
    #[arg(long)]
    large: bool,
    /// Also time dragging a small stroke or a brush, and saving, among 5 others and among 5,000
    #[arg(long)]
    edits: bool,
    /// Also time loading 18,000 spheres, and ten times as many
    #[arg(long)]
    objects: bool,
    /// Also time every procedural generator's presets at 1025²
    #[arg(long)]
    procedural: bool,
    #[command(flatten)]
    network: Network,
}

/// Medians, for one 256² map.
#[derive(Serialize)]
struct Timings {
    network_gflop: f64,
    network_ms: f64,
    network_stock_ms: f64,
    preview_ms: f64,
    /// For doubling it once.
    detail_gflop: f64,
    detail_ms: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    window_ms: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    large: Vec<LargeBuild>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    edits: Vec<Edits>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    objects: Vec<Crowd>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    procedural: Vec<ProceduralMap>,
}

/// A median, from a seed to heights in memory.
#[derive(Serialize)]
struct ProceduralMap {
    kind: &'static str,
    preset: &'static str,
    make_ms: f64,
}

/// A median, from the text of a script of `spheres` to a 256² scene that is ready to draw.
#[derive(Serialize)]
struct Crowd {
    spheres: usize,
    load_ms: f64,
    /// As for a large build.
    peak_memory_mb: Option<u64>,
}

/// Medians, from the coarse ground to a square of `samples`.
#[derive(Serialize)]
struct LargeBuild {
    samples: usize,
    build_ms: f64,
    smooth_ms: f64,
    /// The most that the process has held so far, where the system tells.
    peak_memory_mb: Option<u64>,
}

impl fmt::Display for Timings {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            out,
            "network                   {:7.2} ms for {:.2} GFLOP",
            self.network_ms, self.network_gflop
        )?;
        writeln!(out, "on burn's own operations  {:7.2} ms", self.network_stock_ms)?;
        writeln!(out, "whole preview             {:7.2} ms", self.preview_ms)?;
        writeln!(
            out,
            "detail network            {:7.2} ms for {:.2} GFLOP",
            self.detail_ms, self.detail_gflop
        )?;
        for LargeBuild { samples, build_ms, smooth_ms, peak_memory_mb } in &self.large {
            let memory = peak_memory_mb.map(|megabytes| format!(" in {megabytes} MB")).unwrap_or_default();
            writeln!(
                out,
                "build at {samples}²            {build_ms:7.0} ms{memory}; smooth enlargement {smooth_ms:.0} ms"
            )?;
        }
        if let Some(window_ms) = self.window_ms {
            writeln!(out, "window of 1025²           {window_ms:7.0} ms, {WINDOW_SPACING_M} m apart")?;
        }
        self.edits.iter().try_for_each(|edits| edits.fmt(out))?;
        for Crowd { spheres, load_ms, peak_memory_mb } in &self.objects {
            let memory = peak_memory_mb.map(|megabytes| format!(" in {megabytes} MB")).unwrap_or_default();
            writeln!(out, "{:26}{load_ms:7.0} ms{memory}", format!("{spheres} spheres"))?;
        }
        for ProceduralMap { kind, preset, make_ms } in &self.procedural {
            writeln!(out, "{:26}{make_ms:7.0} ms", format!("{kind} {preset}"))?;
        }
        Ok(())
    }
}

pub(crate) fn run(Args { json, large, edits, objects, procedural, network }: Args) -> anyhow::Result<()> {
    let (sketch, sculptor, generator) = (ten_strokes(), network.sculptor()?, network.generator()?);
    let guide = Guide::of(&sketch);
    let (size, channels) = (guide.heights_m.size(), Outline::of(&guide).channels);

    let network_gflop = sculptor.flop(size) as f64 / 1e9;
    let document = sketch.clone().into();
    let preview_ms = median_ms(|| build_whole(&document, &generator.follow(&document, None), size));
    let network_ms = median_with_ms(|| channels.clone(), |it| sculptor.sculpt(it, Seed::new(1)));
    let stock = sculptor.with_kernels(Kernels::Stock);
    let network_stock_ms = median_with_ms(|| channels.clone(), |it| stock.sculpt(it, Seed::new(1)));
    let (detailer, cues) =
        (detailer(), Grid::from_fn(size, |x, y| [Seed::new((x * y) as u64).uniform(); Cues::CHANNELS]));
    let (detail_gflop, detail_ms) = (detailer.flop(size) as f64 / 1e9, median_ms(|| detailer.relief(&cues)));
    let ground = generator.follow(&document, None);
    let crowd = |count| {
        let script = spheres(count);
        let load = || -> anyhow::Result<_> {
            let file = ScriptFile::of("spheres.txt".as_ref(), script.as_bytes())?;
            file.check()?;
            let document = file.project().document;
            let terrain = build_whole(&document, &generator.follow(&document, None), size);
            Ok(ridgeline_render::RenderScene::new(&terrain, Default::default(), Arc::default()))
        };
        load()?;
        Ok(Crowd { spheres: count, load_ms: median_ms(load), peak_memory_mb: peak_memory_mb() })
    };
    let objects = CROWDS.into_iter().filter(|_| objects).map(crowd).collect::<anyhow::Result<_>>()?;
    let large_build = |samples| LargeBuild {
        samples,
        build_ms: median_ms(|| build_whole(&document, &ground, [samples; 2])),
        smooth_ms: median_ms(|| ground.heights_m.resampled([samples; 2])),
        peak_memory_mb: peak_memory_mb(),
    };
    let window = Footprint {
        origin_m: DVec2::splat(7777.0),
        spacing_m: DVec2::splat(WINDOW_SPACING_M),
        size: [1025; 2],
    };
    let window_ms = large.then(|| median_ms(|| build(&document, &ground, window)));
    let large = if large { LARGE_SAMPLES.map(large_build).into() } else { Vec::new() };
    let procedural = if procedural { procedural_maps() } else { Vec::new() };
    let edits = if edits { edits::timed(&generator)? } else { Vec::new() };
    let report = Timings {
        network_gflop,
        network_ms,
        network_stock_ms,
        preview_ms,
        detail_gflop,
        detail_ms,
        window_ms,
        large,
        edits,
        objects,
        procedural,
    };
    console::print(&report, json)
}

fn procedural_maps() -> Vec<ProceduralMap> {
    let timed = |method: Method, preset: LandPreset| ProceduralMap {
        kind: method.name(),
        preset: preset.name(),
        make_ms: median_ms(|| Procedure::new(method, preset).terrain(1, [PROCEDURAL_SAMPLES; 2])),
    };
    Method::ALL.into_iter().flat_map(|method| LandPreset::ALL.map(|preset| timed(method, preset))).collect()
}

fn peak_memory_mb() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))?;
    Some(kibibytes.trim().parse::<u64>().ok()? * 1024 / 1_000_000)
}

fn median_ms<T>(work: impl Fn() -> T) -> f64 {
    median_with_ms(|| (), |()| work())
}

/// The same for `work` that uses up its `input`, whose making is not timed.
fn median_with_ms<Input, T>(input: impl Fn() -> Input, work: impl Fn(Input) -> T) -> f64 {
    let (started, mut times) = (Instant::now(), Vec::new());
    while times.len() < FEWEST_RUNS || started.elapsed() < TIME_FOR_EACH {
        let (input, start) = (input(), Instant::now());
        black_box(work(input));
        times.push(start.elapsed());
    }
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1000.0
}

/// In the language of `Models.txt`.
fn spheres(count: usize) -> String {
    let line = |index: usize| {
        let [x, y] = [0, 1].map(|axis| 4000.0 * Seed::new(index as u64).nth(axis).uniform());
        format!("sphere {x:.1} 0 {y:.1} 10 {}\n", Texture::ALL[index % Texture::ALL.len()].name())
    };
    (0..count).map(line).collect()
}

fn ten_strokes() -> Sketch {
    use StrokeKind::{Peak, Ridge, River};
    let strokes: [(_, &[[f32; 2]]); 10] = [
        (Ridge, &[[0.12, 0.85], [0.15, 0.45], [0.30, 0.15]]),
        (Ridge, &[[0.30, 0.15], [0.60, 0.10], [0.85, 0.20]]),
        (Ridge, &[[0.85, 0.20], [0.90, 0.50], [0.80, 0.85]]),
        (Ridge, &[[0.55, 0.12], [0.52, 0.42]]),
        (River, &[[0.35, 0.30], [0.38, 0.55], [0.50, 0.70], [0.48, 1.00]]),
        (River, &[[0.72, 0.30], [0.68, 0.55], [0.50, 0.70]]),
        (River, &[[0.22, 0.65], [0.35, 0.80], [0.49, 0.85]]),
        (Peak, &[[0.30, 0.15]]),
        (Peak, &[[0.85, 0.20]]),
        (Peak, &[[0.15, 0.45]]),
    ];
    let strokes = strokes.map(|(kind, points)| Arc::new(Stroke::through(kind, points.iter().copied())));
    Sketch { strokes: strokes.into(), ..Sketch::default() }
}
