//! `ridgeline procedural`.

use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgMatches, Command};
use ridgeline_document::Project;
use ridgeline_pipeline::{
    COARSE_SAMPLES, EXPORT_SAMPLES, ExportFormat, Generator, PROJECT_EXTENSION, Scorer, Stage, build, export,
    procedural_sketch, regrown, save_project,
};
use ridgeline_terrain::{Method, Parameter, Preset, Procedure, size_for};

use crate::choice::one_of;
use crate::output::{Size, check_destination};
use crate::until::{Until, Verdict, logged};

const DEFAULT_SAMPLES: usize = 1025;
const ADVICE: &str = "leave out --preset and the heights, so that the class chooses them";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The generator
    #[arg(value_name = "KIND", value_parser = one_of(Method::ALL, Method::name))]
    method: Method,
    /// The heightmap to write, or a .ridge project with the map as its base
    #[arg(short, long, value_name = "OUT")]
    #[arg(value_parser = PathBufValueParser::new().try_map(|path| {
        if is_project(&path) { Ok(path) } else { ExportFormat::of(&path).map(|_| path) }
    }))]
    output: PathBuf,
    /// Samples along each side [default: 1025, or 2^N + 1 for N midpoint iterations]
    #[arg(long, value_name = "N|WxH", value_parser = |text: &str| Size::parse(text, EXPORT_SAMPLES))]
    size: Option<Size>,
    /// Gives the same map on every platform
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The settings to start from [default: mountain, or the one for the class of --until]
    #[arg(long, value_parser = one_of(Preset::ALL, Preset::name))]
    preset: Option<Preset>,
    /// Trace the map and send its lines through the network, which gives land that drains
    #[arg(long)]
    regrow: bool,
    #[command(flatten)]
    until: Until,
    #[command(flatten)]
    changes: Changes,
}

/// An option for each [`Parameter`], and the values of those that were given.
struct Changes(Vec<(Parameter, f32)>);

impl clap::Args for Changes {
    fn augment_args(command: Command) -> Command {
        command.args(Parameter::ALL.map(|parameter| {
            Arg::new(parameter.name())
                .long(parameter.name())
                .value_name(if parameter.is_whole() { "N" } else { "X" })
                .value_parser(clap::value_parser!(f32))
                .allow_negative_numbers(true)
                .help(format!("{} [{}]", parameter.help(), ranges(parameter)))
                .help_heading("Parameters, which change the preset")
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Changes {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |parameter: Parameter| Some((parameter, *matches.get_one(parameter.name())?));
        Ok(Self(Parameter::ALL.into_iter().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|changes| *self = changes)
    }
}

/// Such as "fault: 1 to 10000; midpoint: 1 to 13".
fn ranges(parameter: Parameter) -> String {
    let kinds = [("fault", Method::Fault), ("midpoint", Method::Midpoint), ("noises", Method::Perlin)];
    let words = |method| parameter.range(method).map(|range| format!("{} to {}", range.start(), range.end()));
    let ranges: Vec<_> = kinds.iter().filter_map(|&(kind, method)| Some((kind, words(method)?))).collect();
    match &ranges[..] {
        [(_, shared), _, _] => shared.clone(),
        _ => ranges.iter().map(|(kind, range)| format!("{kind}: {range}")).collect::<Vec<_>>().join("; "),
    }
}

fn is_project(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(PROJECT_EXTENSION))
}

fn refuse(message: impl std::fmt::Display) -> ! {
    clap::Error::raw(ErrorKind::ValueValidation, format!("{message}\n")).exit()
}

impl Args {
    fn procedure(&self) -> Procedure {
        let for_goal = self.until.goal().map(|goal| Preset::for_class(goal.class));
        let preset = self.preset.or(for_goal).unwrap_or(Preset::Mountain);
        Procedure::new(self.method, preset).with(&self.changes.0).unwrap_or_else(|error| refuse(error))
    }

    fn size(&self) -> [usize; 2] {
        let iterations = self.changes.0.iter().find(|(parameter, _)| *parameter == Parameter::Iterations);
        match (self.size, self.method, iterations) {
            (Some(Size::Exactly(size)), ..) => size,
            (Some(Size::LongerSide(samples)), ..) => [samples; 2],
            (None, Method::Midpoint, Some(&(_, iterations))) => [(1 << iterations as u32) + 1; 2],
            _ => [DEFAULT_SAMPLES; 2],
        }
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let (procedure, output) = (args.procedure(), &args.output);
    let size @ [columns, rows] = args.size();
    check_destination(output, Path::new(""))?;
    let cannot = || format!("cannot make {}; give it another --size or --extent-m", output.display());
    let coarse_size = size_for(size.map(|samples| (samples - 1) as f32).into(), COARSE_SAMPLES);
    let regrown_sketch = |seed| procedural_sketch(&procedure, seed, coarse_size).map(regrown);
    let generator = args.regrow.then(Generator::new).transpose()?;
    if args.regrow {
        regrown_sketch(args.seed).with_context(cannot)?;
    }
    let land = |seed, size| {
        let Some(generator) = &generator else { return procedure.terrain(seed, size) };
        let sketch = regrown_sketch(seed).expect("a sketch's extent and heights are the same for every seed");
        let ground = generator.ground(&sketch, Stage::Finished);
        build(&sketch.into(), &ground, size)
    };

    let search = match args.until.goal() {
        Some(goal) => Some(goal.search(&Scorer::new()?, args.seed, size, land, logged(goal))),
        None => None,
    };
    let seed = search.as_ref().map_or(args.seed, |search| search.best.seed);
    if is_project(output) {
        let sketch =
            if args.regrow { regrown_sketch(seed) } else { procedural_sketch(&procedure, seed, size) };
        save_project(&Project { document: sketch.with_context(cannot)?.into(), ground: None }, output)?;
    } else {
        export(&land(seed, size), output)?;
    }
    eprintln!("wrote {}: {columns}x{rows}, from seed {seed}", output.display());
    search.map_or(Ok(()), |search| Verdict { search, advice: ADVICE }.report())
}
