//! `ridgeline procedural`.

use std::path::PathBuf;

use anyhow::Context;
use clap::{Arg, ArgMatches, Command};
use ridgeline_document::Project;
use ridgeline_formats::{EXPORT_SAMPLES, Export};
use ridgeline_pipeline::{
    COARSE_SAMPLES, Generator, Scorer, Search, Stage, build_whole, procedural_sketch, regrown,
};
use ridgeline_project::is_project_path;
use ridgeline_terrain::{LandPreset, Method, Parameter, Procedure, size_for};

use crate::console::{say, with_bar};
use crate::destination::{check_destination, save_undrawn};
use crate::options::misuse;
use crate::options::until::{Until, Verdict, logged};
use crate::options::values::{Size, one_of};
use crate::summary::report;

const DEFAULT_SAMPLES: usize = 1025;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The generator
    #[arg(value_name = "KIND", value_parser = one_of(Method::ALL, Method::name))]
    method: Method,
    /// The heightmap to write, or a .ridge project with the map as its base
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Samples along each side [default: 1025, or 2^N + 1 for N midpoint iterations]
    #[arg(long, value_name = "N|WxH", value_parser = |text: &str| Size::parse(text, EXPORT_SAMPLES))]
    size: Option<Size>,
    /// Gives the same map on every platform
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The settings to start from [default: mountain, or the one for the class of --until]
    #[arg(long, value_parser = one_of(LandPreset::ALL, LandPreset::name))]
    preset: Option<LandPreset>,
    /// Trace the map and send its lines through the network, which gives land that drains
    #[arg(long)]
    regrow: bool,
    /// Replace a project even if it has been drawn on
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    until: Until,
    #[command(flatten)]
    changes: ParameterArgs,
}

/// An option for each [`Parameter`], and the values of those that were given.
struct ParameterArgs(Vec<(Parameter, f32)>);

impl clap::Args for ParameterArgs {
    fn augment_args(command: Command) -> Command {
        command.args(Parameter::ALL.map(|parameter| {
            Arg::new(parameter.name())
                .long(parameter.name())
                .value_name(if parameter.is_whole() { "N" } else { "X" })
                .value_parser(move |text: &str| {
                    text.parse::<f32>().map_err(|_| format!("give a number [{}]", ranges(parameter)))
                })
                .allow_negative_numbers(true)
                .help(format!("{} [{}]", parameter.help(), ranges(parameter)))
                .help_heading("Parameters, which change the preset")
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for ParameterArgs {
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

impl Args {
    fn procedure(&self) -> anyhow::Result<Procedure> {
        let for_goal = self.until.goal().map(|goal| LandPreset::for_class(goal.class));
        let preset = self.preset.or(for_goal).unwrap_or(LandPreset::Mountain);
        Procedure::new(self.method, preset).with(&self.changes.0).map_err(misuse)
    }

    fn advice(&self, search: &Search) -> &'static str {
        match (search.missed_class(), self.regrow) {
            (true, _) => "leave out --preset and the heights, so that the class chooses them",
            (false, false) => "add --regrow, since no seed of plain noise looks real",
            (false, true) => Verdict::FOR_REALISM,
        }
    }

    fn size(&self) -> [usize; 2] {
        let iterations = self.changes.0.iter().find(|(parameter, _)| *parameter == Parameter::Iterations);
        match (self.size, self.method, iterations) {
            (Some(size), ..) => size.or_square(),
            (None, Method::Midpoint, Some(&(_, iterations))) => [(1 << iterations as u32) + 1; 2],
            _ => [DEFAULT_SAMPLES; 2],
        }
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let (procedure, output) = (args.procedure()?, &args.output);
    let size = args.size();
    check_destination(output, &[])?;
    let export =
        (!is_project_path(output)).then(|| Export { is_forced: args.force, ..Export::new(output, None) });
    if let Some(export) = &export {
        export.size_near(size)?;
        export.check_files()?;
    }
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
        build_whole(&sketch.into(), &ground, size)
    };

    let search = match args.until.goal() {
        Some(goal) => Some(goal.search(&Scorer::new()?, args.seed, size, land, logged(goal))),
        None => None,
    };
    let seed = search.as_ref().map_or(args.seed, |search| search.best.seed);
    if let Some(export) = export {
        let terrain = land(seed, size);
        report(&with_bar(|progress| export.write(&terrain, size, progress))?)?;
    } else {
        let sketch =
            if args.regrow { regrown_sketch(seed) } else { procedural_sketch(&procedure, seed, size) };
        save_undrawn(
            &Project { document: sketch.with_context(cannot)?.into(), ..Project::default() },
            output,
            args.force,
        )?;
        say(format!("wrote {}", output.display()));
    }
    search.map_or(Ok(()), |search| Verdict { advice: args.advice(&search), search }.report())
}
