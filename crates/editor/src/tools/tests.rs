use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ridgeline_document::{Point, limits};

use super::*;

fn at(position: [f32; 2]) -> Pointer {
    Pointer { position: position.into(), map_px: Vec2::splat(500.0), shift: false, pressure: None }
}

fn drawn(kind: StrokeKind, height_m: Option<f32>, path: &[[f32; 2]]) -> Vec<Point> {
    let (mut tools, mut history) = (Tools::default(), History::default());
    tools.current = Tool::Brush(kind);
    tools.options().height_m = height_m;
    tools.press(at(path[0]), None, &mut history);
    path.iter().for_each(|&position| tools.drag(at(position), &mut history));
    tools.release(at(path[path.len() - 1]), &mut history).unwrap();
    history.document().sketch.strokes[0].points.clone()
}

const NEARLY_A_LOOP: [[f32; 2]; 4] = [[0.2, 0.2], [0.8, 0.2], [0.5, 0.8], [0.22, 0.22]];

#[test]
fn outlines_close_and_ridges_do_not() {
    for (kind, closes) in [(StrokeKind::Coast, true), (StrokeKind::Lake, true), (StrokeKind::Ridge, false)] {
        let points = drawn(kind, None, &NEARLY_A_LOOP);
        assert_eq!(points.first() == points.last(), closes, "{kind:?}");
    }
}

#[test]
fn a_dragged_peak_lands_where_it_is_let_go() {
    assert_eq!(
        drawn(StrokeKind::Peak, Some(900.0), &NEARLY_A_LOOP),
        [Point::rounded(Vec2::splat(0.22), Some(900.0))]
    );
}

#[test]
fn a_set_height_holds_a_whole_ridge_but_only_a_rivers_start() {
    let held =
        |kind| drawn(kind, Some(900.0), &NEARLY_A_LOOP).iter().flat_map(|point| point.height_m).count();
    assert_eq!((held(StrokeKind::Ridge), held(StrokeKind::River)), (4, 1));
}

#[test]
fn a_stroke_dragged_far_off_the_map_stays_within_the_limits() {
    let points = drawn(StrokeKind::Ridge, None, &[[0.5, 0.5], [-9.0, 9.0]]);
    assert_eq!(points[1..], [Point { position: Vec2::new(-1.0, 2.0), height_m: None }]);
}

#[test]
fn a_stroke_past_the_limit_is_taken_back() {
    let (mut tools, mut history) = (Tools::default(), History::default());
    let dot = Arc::new(Stroke::through(StrokeKind::Peak, [[0.5, 0.5]]));
    history.apply(|document| document.sketch.strokes = vec![dot; limits::STROKES]);
    tools.press(at([0.1, 0.1]), None, &mut history);
    assert!(tools.release(at([0.2, 0.2]), &mut history).is_err());
    assert_eq!(history.document().sketch.strokes.len(), limits::STROKES);
}

#[derive(Clone, Debug)]
enum Action {
    Gesture { tool: Tool, path: Vec<[f32; 2]>, shift: bool, is_cancelled: bool },
    SelectAll,
    Duplicate,
    Delete,
    Smooth,
    Heights([[f32; 2]; 2]),
}

/// Places on a coarse grid, so that presses often land on strokes and grips.
fn action() -> impl Strategy<Value = Action> {
    let position = || [0..5_u8, 0..5_u8].prop_map(|cell| cell.map(|step| 0.1 + 0.2 * f32::from(step)));
    let tool = prop_oneof![
        prop::sample::select(
            Shelf::ALL.into_iter().flat_map(Shelf::tools).chain(Tool::UNSHELVED).collect::<Vec<_>>()
        ),
        Just(Tool::Select)
    ];
    let gesture = (tool, prop::collection::vec(position(), 1..6), any::<bool>(), prop::bool::weighted(0.1))
        .prop_map(|(tool, path, shift, is_cancelled)| Action::Gesture { tool, path, shift, is_cancelled });
    prop_oneof![
        12 => gesture,
        1 => Just(Action::SelectAll),
        1 => Just(Action::Duplicate),
        1 => Just(Action::Delete),
        1 => Just(Action::Smooth),
        1 => [position(), position()].prop_map(Action::Heights),
    ]
}

fn perform(action: Action, tools: &mut Tools, history: &mut History) {
    match action {
        Action::Gesture { tool, path, shift, is_cancelled } => {
            let (pointer, before) =
                (|position| Pointer { shift, ..at(position) }, history.document().clone());
            tools.pick(tool);
            let heights_m = Field::filled([2, 2], 40.0);
            let ground = Arc::new(Ground::new(Default::default(), heights_m, ""));
            tools.press(
                pointer(path[0]),
                Some(VisibleLand {
                    corners: [Vec2::ZERO, Vec2::ONE],
                    close_up: None,
                    heights_m: &ground.heights_m,
                    ground: &ground,
                    courses: &Courses::default(),
                }),
                history,
            );
            path.iter().for_each(|&position| tools.drag(pointer(position), history));
            if is_cancelled {
                tools.cancel(history);
                assert_eq!(*history.document(), before);
            } else {
                tools.release(pointer(path[path.len() - 1]), history).unwrap();
            }
        }
        Action::SelectAll => tools.select_all(history.document()),
        Action::Duplicate => tools.selection.duplicate(tools.zoom, history).unwrap(),
        Action::Delete => tools.selection.delete(history),
        Action::Smooth => tools.selection.smooth(tools.zoom, history).unwrap(),
        Action::Heights([from, to]) => {
            tools.selection.change(history, |stroke| stroke.with_heights(from.into(), to.into(), Vec2::ONE));
            history.commit();
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_kind_of_edit_is_one_step_that_undo_and_redo_retrace_exactly(
        steps in prop::collection::vec((action(), 0..3_usize, 0..3_usize), 0..30),
    ) {
        let (mut tools, mut history) = (Tools::default(), History::default());
        let (mut timeline, mut now) = (vec![history.document().clone()], 0);
        for (action, undos, redos) in steps {
            perform(action, &mut tools, &mut history);
            prop_assert_eq!(history.document().check(), Ok(()));
            if *history.document() != timeline[now] {
                now += 1;
                timeline.splice(now.., [history.document().clone()]);
            }
            for _ in 0..undos {
                history.undo();
                now = now.saturating_sub(1);
                prop_assert_eq!(history.document(), &timeline[now]);
            }
            for _ in 0..redos {
                history.redo();
                now = (now + 1).min(timeline.len() - 1);
                prop_assert_eq!(history.document(), &timeline[now]);
            }
        }
    }
}
