//! The options that say what a command writes.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{anyhow, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use glam::Vec2;
use ridgeline_document::{Document, Frame};
use ridgeline_formats::{EXPORT_SAMPLES, Export, Extra, Fit, Preset, TILED_SAMPLES};
use ridgeline_render::{Climate, Painting};
use ridgeline_terrain::size_for;

use super::misuse;
use super::values::{Size, one_of};
use super::window::WindowArg;
use crate::console::note;
use crate::destination::{check_destination, is_among};

#[derive(clap::Args)]
pub(crate) struct OutputArgs {
    /// The file to write: .png, .bmp, .r16 and .raw hold levels; .tif, .exr and .r32 metres; .glb and .obj meshes
    #[arg(short, long, value_name = "OUT")]
    pub(crate) output: PathBuf,
    /// Samples along the longer side, or along both: up to 8193, or 32769 in tiles [default: a real map's own, or else 1025]
    #[arg(long, value_name = "N|WxH", value_parser = |text: &str| Size::parse(text, TILED_SAMPLES))]
    pub(crate) size: Option<Size>,
    /// Write only this part, in metres east and south of the north-west corner. A project is cropped or extended to it
    #[arg(long, value_name = "X0,Y0,X1,Y1", value_parser = WindowArg::parse, allow_hyphen_values = true)]
    window: Option<WindowArg>,
    /// Write what this engine takes, at its nearest size, with a JSON file of the numbers to type in
    #[arg(long, value_name = "ENGINE", value_parser = one_of(Preset::ALL, Preset::name))]
    preset: Option<Preset>,
    /// Cut the map into columns and rows of files
    #[arg(long, value_name = "CxR", value_parser = tiles)]
    tiles: Option<[usize; 2]>,
    /// What to write beside the heights [default: what the preset's engine needs]
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = extras())]
    maps: Vec<Vec<Extra>>,
    /// Simplify meshes until they stray this far from the heights [default: a scene by 1/16000 of the map's side, and no other]
    #[arg(long, value_name = "METRES", value_parser = mesh_error_m, allow_negative_numbers = true)]
    mesh_error: Option<f32>,
    /// The depth of a PNG of heights [default: 16]
    #[arg(long, value_parser = ["8", "16"])]
    bits: Option<String>,
    /// Lower the land to the floor of Cities: Skylines even if it would fit [default: only if it would not]
    #[arg(long, requires = "preset")]
    fit_heights: bool,
    /// Keep true heights for Cities: Skylines, and cut off what is past its range
    #[arg(long, requires = "preset", conflicts_with = "fit_heights")]
    clip_heights: bool,
    /// The palette of the maps and of a mesh, in place of the project's
    #[arg(long, value_parser = one_of(Climate::ALL, Climate::name))]
    climate: Option<Climate>,
    /// Replace files even if they hold someone's own work
    #[arg(long)]
    pub(crate) force: bool,
}

fn tiles(text: &str) -> Result<[usize; 2], String> {
    let tiles = Size::parse(text, Export::TILES).map(Size::or_square);
    tiles.map_err(|_| format!("give columns and rows such as 4x2, each up to {}", Export::TILES.end()))
}

fn mesh_error_m(text: &str) -> Result<f32, String> {
    let (least_m, most_m) = Export::MESH_ERRORS_M.into_inner();
    let error_m = text.parse().ok().filter(|error_m| Export::MESH_ERRORS_M.contains(error_m));
    error_m.ok_or_else(|| format!("give metres from {least_m} to {most_m}, such as 0.5"))
}

fn extras() -> impl TypedValueParser<Value = Vec<Extra>> {
    let named = |name: String| {
        Extra::ALL.into_iter().filter(|extra| name == "all" || name == extra.name()).collect::<Vec<_>>()
    };
    PossibleValuesParser::new(Extra::ALL.map(Extra::name).into_iter().chain(["all", "none"])).map(named)
}

impl OutputArgs {
    /// What to write. It fails if the options do not go together, or a file has nowhere to go or is among the `inputs`.
    pub(crate) fn export(&self, inputs: &[PathBuf]) -> anyhow::Result<Export> {
        let mut export = Export::new(&self.output, self.preset);
        if let (Some(preset), None) = (self.preset, self.output.extension()) {
            export.path.set_extension(preset.extensions()[0]);
            export.is_named = false;
        }
        if !self.maps.is_empty() {
            export.extras = self.maps.concat();
        }
        export.window_m = self.window.map(|WindowArg(corners_m)| corners_m);
        export.mesh_error_m = self.mesh_error;
        export.tiles = self.tiles.unwrap_or(export.tiles);
        (export.is_eight_bit, export.is_forced) = (self.bits.as_deref() == Some("8"), self.force);
        export.fit = match (self.fit_heights, self.clip_heights) {
            (true, _) => Fit::Always,
            (_, true) => Fit::Clip,
            _ => Fit::IfNeeded,
        };
        export.format()?;
        export.files().iter().try_for_each(|file| check_destination(file, inputs))?;
        let stale = export.check_files().map_err(|error| match error.cause.kind() {
            ErrorKind::AlreadyExists => anyhow!("{error}, or give --force"),
            _ => error.into(),
        })?;
        if let Some(input) = stale.iter().find(|file| is_among(file, inputs)) {
            bail!(
                "cannot write {}: it would replace the export that {} is part of; choose another name",
                export.path.display(),
                input.display()
            );
        }
        Ok(export)
    }

    /// Passes if a project can be written, with no option that only a heightmap obeys. `other` is one that was given.
    pub(crate) fn check_for_project(&self, other: Option<&str>, inputs: &[PathBuf]) -> anyhow::Result<()> {
        let Self {
            output,
            size: _,
            window: _,
            preset,
            tiles,
            maps,
            mesh_error,
            bits,
            fit_heights,
            clip_heights,
            climate,
            force: _,
        } = self;
        let options = [
            ("--preset", preset.is_some()),
            ("--tiles", tiles.is_some()),
            ("--maps", !maps.is_empty()),
            ("--mesh-error", mesh_error.is_some()),
            ("--bits", bits.is_some()),
            ("--fit-heights", *fit_heights),
            ("--clip-heights", *clip_heights),
            ("--climate", climate.is_some()),
        ];
        if let Some(option) =
            options.into_iter().find_map(|(name, is_given)| is_given.then_some(name)).or(other)
        {
            let name = output.display();
            return Err(misuse(format!(
                "{name} is a project, which takes no {option}; export it with `ridgeline generate`"
            )));
        }
        check_destination(output, inputs)
    }

    /// Crops or extends `document` to the window, if there is one.
    pub(crate) fn reframe(&self, document: &mut Document) -> anyhow::Result<()> {
        let Some(WindowArg([north_west_m, south_east_m])) = self.window else { return Ok(()) };
        let origin_m = (document.frame().origin_m.as_dvec2() + north_west_m).as_vec2();
        document.reframe(Frame { origin_m, extent_m: (south_east_m - north_west_m).as_vec2() });
        document.check().map_err(|error| misuse(format!("the project cannot have that window: {error}")))
    }

    pub(crate) fn painting(&self, document: &Document) -> Arc<Painting> {
        painting(document, self.climate)
    }

    /// The size to ask of `export`, for a map that may have one of its `own`. It prints any surprise.
    pub(crate) fn size(
        &self,
        export: &Export,
        map_m: Vec2,
        own: Option<[usize; 2]>,
    ) -> anyhow::Result<[usize; 2]> {
        let extent_m = self.window.map_or(Ok(map_m), |window| window.extent_on(map_m))?;
        let in_window =
            |samples: usize, share: f32| (((samples - 1) as f32 * share).round() as usize).max(1) + 1;
        let own = own.map(|own| [0, 1].map(|axis| in_window(own[axis], (extent_m / map_m)[axis])));
        let most = export.tiles.map(|tiles| tiles * (EXPORT_SAMPLES.end() - 1) + 1);
        let unstretched = |samples| size_for(extent_m, samples);
        let wanted @ [columns, rows] = match (self.size, own) {
            (Some(Size::LongerSide(samples)), _) => unstretched(samples),
            (Some(Size::Exactly(size)), _) => size,
            (None, Some(own)) if own[0] <= most[0] && own[1] <= most[1] => own,
            (None, Some(_)) => unstretched(*EXPORT_SAMPLES.end()),
            (None, None) => unstretched(export.usual_samples(extent_m)),
        };
        let size @ [new_columns, new_rows] = export.size_near(wanted)?;
        let [natural_columns, natural_rows] = unstretched(columns.max(rows));
        let asked @ [asked_columns, asked_rows] = own.filter(|_| self.size.is_none()).unwrap_or(wanted);
        if size != asked && (self.size.is_some() || own.is_some()) {
            note(format!(
                "the nearest size to {asked_columns}x{asked_rows} that this export takes is {new_columns}x{new_rows}"
            ));
        } else if export.takes_any_shape()
            && natural_columns.abs_diff(columns).max(natural_rows.abs_diff(rows)) > 1
        {
            note(format!("{columns}x{rows} stretches the map; {natural_columns}x{natural_rows} would not"));
        }
        Ok(wanted)
    }
}

/// That of `document`, with the palette of any `climate` in place of its own.
pub(crate) fn painting(document: &Document, climate: Option<Climate>) -> Arc<Painting> {
    let own = document.painting();
    Arc::new(Painting { palette: climate.map_or(own.palette, Climate::palette), ..own })
}
