use super::Parameter::*;
use super::*;
use crate::Label;

/// The method's own shape from 0 to 1, with `changes`.
fn plain(method: Method, changes: &[(Parameter, f32)], samples: usize) -> Field {
    let bare = [(Smoothing, 0.0), (Valleys, 0.0), (LowestM, 0.0), (HighestM, 1.0)];
    let procedure = Procedure::new(method, LandPreset::Mountain).with(&bare).unwrap().with(changes).unwrap();
    procedure.terrain(7, [samples; 2]).ground.heights_m
}

/// The finest detail, as a share of the next coarser.
fn fineness(heights: &Field) -> f32 {
    heights.detail(1.0).rms() / heights.detail(4.0).rms()
}

fn every_preset() -> impl Iterator<Item = (Procedure, LandPreset)> {
    Method::ALL
        .into_iter()
        .flat_map(|method| LandPreset::ALL.map(|preset| (Procedure::new(method, preset), preset)))
}

#[test]
fn a_seed_gives_these_bits_on_every_platform() {
    let digest = |method| {
        let heights_m = Procedure::new(method, LandPreset::Island).terrain(1, [65, 65]).ground.heights_m;
        heights_m
            .cells()
            .iter()
            .fold(0_u32, |sum, height| sum.wrapping_mul(31).wrapping_add(height.to_bits()))
    };
    assert_eq!(
        Method::ALL.map(digest),
        [2260625422, 2773308866, 52628561, 2019081147, 783704989, 106291800, 2794424217]
    );
}

#[test]
fn each_preset_is_valid_spans_its_heights_and_is_of_its_class() {
    for (procedure, preset) in every_preset() {
        let values: Vec<_> = Parameter::of(procedure.method).map(|(it, _)| (it, procedure.get(it))).collect();
        assert_eq!(procedure.with(&values), Ok(procedure));
        let maps = [1, 2, 3].map(|seed| procedure.terrain(seed, [65, 65]).ground.heights_m);
        assert_ne!(maps[0], maps[1]);
        for heights_m in maps {
            assert_eq!(heights_m.range(), (procedure.get(LowestM), procedure.get(HighestM)));
            assert_eq!(LandPreset::for_class(Label::of(&heights_m, 0.0).class()), preset, "{procedure:?}");
            let is_sea = |row| heights_m.row(row).iter().all(|&height_m| height_m < 0.0);
            assert_eq!(is_sea(0) && is_sea(64), preset == LandPreset::Island, "{procedure:?}");
        }
    }
}

#[test]
fn a_preview_shows_the_land_of_the_full_map() {
    for (procedure, _) in every_preset() {
        let [preview, full] = [100, 257].map(|samples| procedure.terrain(5, [samples; 2]).ground.heights_m);
        let error =
            (&preview - &full.resampled([100; 2])).rms() / (procedure.get(HighestM) - procedure.get(LowestM));
        assert!(error < 0.03, "{procedure:?} differs by {error}");
    }
}

#[test]
fn any_allowed_value_gives_finite_heights_at_any_size() {
    for (method, size) in
        Method::ALL.into_iter().flat_map(|method| [[2, 2], [19, 3], [2, 33]].map(|size| (method, size)))
    {
        for (parameter, range) in Parameter::of(method) {
            let ends = [*range.start(), *range.end()];
            for procedure in ends
                .iter()
                .flat_map(|&end| Procedure::new(method, LandPreset::Island).with(&[(parameter, end)]))
            {
                let heights_m = procedure.terrain(u64::MAX, size).ground.heights_m;
                assert!(heights_m.size() == size && heights_m.mean().is_finite(), "{procedure:?}");
            }
        }
    }
}

#[test]
fn a_refusal_gives_what_is_allowed() {
    for (method, parameter, value, message) in [
        (Method::Perlin, Octaves, 2.5, "octaves is 2.5, but must be a whole number from 1 to 16"),
        (Method::Midpoint, Iterations, 14.0, "iterations is 14, but must be a whole number from 1 to 13"),
        (Method::Fault, Filter, f32::NAN, "filter is NaN, but must be from 0 to 0.95"),
        (Method::Value, HighestM, 5.0, "lowest-m is 200, but must be at most highest-m, which is 5"),
        (Method::Midpoint, Zoom, 1.0, "midpoint has no zoom; it has iterations, roughness, smoothing"),
    ] {
        let error = Procedure::new(method, LandPreset::Mountain).with(&[(parameter, value)]).unwrap_err();
        assert!(error.to_string().starts_with(message), "{error}");
    }
}

#[test]
fn one_fault_is_a_straight_step_which_the_filter_wears_down() {
    let step = plain(Method::Fault, &[(Iterations, 1.0), (Filter, 0.0)], 257);
    assert!(step.cells().iter().all(|&height| height == 0.0 || height == 1.0));
    // Both sides of a straight line are convex, so no row, column or diagonal crosses it twice.
    let crossings = |line: Vec<f32>| line.windows(2).filter(|pair| pair[0] != pair[1]).count();
    for at in 0..257 {
        assert!(
            crossings(step.row(at).to_vec()) <= 1
                && crossings((0..257).map(|y| step[(at, y)]).collect()) <= 1
        );
        assert!(crossings((at..257).map(|x| step[(x, x - at)]).collect()) <= 1);
    }
    let worn = plain(Method::Fault, &[(Iterations, 1.0), (Filter, 0.8)], 257);
    assert!(worn.steepness().range().1 < 0.4 * step.steepness().range().1);
}

#[test]
fn displacement_falls_in_a_line_to_its_least() {
    let changes = [(GreatestDisplacement, 50.0), (LeastDisplacement, 10.0), (Falloff, 100.0)];
    let procedure = Procedure::new(Method::Fault, LandPreset::Plain).with(&changes).unwrap();
    assert_eq!([0, 25, 100, 900].map(|done| fault::displacement(&procedure, done)), [50.0, 40.0, 10.0, 10.0]);
}

#[test]
fn an_iteration_keeps_the_samples_of_the_one_before() {
    let procedure = Procedure::new(Method::Midpoint, LandPreset::Mountain);
    let [coarse, fine] = [17, 33].map(|samples| midpoint::heights(&procedure, Seed::new(1), [samples; 2]));
    assert_eq!(Field::from_fn([17; 2], |x, y| fine[(2 * x, 2 * y)]), coarse);
}

#[test]
fn smoothing_spreads_a_point_to_the_width_asked_for() {
    let mut spread = Field::from_fn([513; 2], |x, y| f32::from(x == 256 && y == 256));
    filter::smooth(&mut spread, 3.0);
    let moment = Field::from_fn([513; 2], |x, y| spread[(x, y)] * (y as f32 - 256.0).powi(2));
    assert!(((moment.mean() / spread.mean()).sqrt() - 6.0).abs() < 0.05);
}

#[test]
fn each_parameter_of_detail_adds_it() {
    let noises = Method::ALL[2..].iter().flat_map(|&method| {
        [(Octaves, 2.0, 6.0), (Persistence, 0.3, 0.7), (Zoom, 0.5, 0.05)].map(|change| (method, change))
    });
    let others = [(Roughness, 0.4, 0.7), (Iterations, 4.0, 7.0), (Smoothing, 4.0, 0.0)];
    for (method, (parameter, less, more)) in noises.chain(others.map(|change| (Method::Midpoint, change))) {
        let [less, more] =
            [less, more].map(|value| plain(method, &[(parameter, value)], 129).detail(1.0).rms());
        assert!(more > 1.5 * less, "{method:?} {parameter:?}: {less} and {more}");
    }
    let [close, apart] =
        [1.5, 4.0].map(|times| plain(Method::Perlin, &[(Octaves, 3.0), (Lacunarity, times)], 129));
    assert!(fineness(&apart) > 1.2 * fineness(&close));
}

#[test]
fn ridged_and_worley_noise_have_crests_where_the_others_are_rounded() {
    let one_octave = |method| plain(method, &[(Octaves, 1.0), (Zoom, 0.25)], 129);
    let sharpest_crest = |method| one_octave(method).detail(1.0).cropped([4, 4], [121; 2]).range().1;
    for rounded in [Method::Perlin, Method::Simplex, Method::Value] {
        assert!(
            [Method::Ridged, Method::Worley]
                .iter()
                .all(|&sharp| sharpest_crest(sharp) > 1.5 * sharpest_crest(rounded))
        );
    }
}
