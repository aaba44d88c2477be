//! What holds the generator to its sketch, while the discriminator decides how the ground looks.

use std::array;

use burn::tensor::Tensor;
use burn::tensor::activation::relu;
use ridgeline_nets::{Kernels, derivatives, halved, stencils};

use super::batch::Batch;
use crate::gan::Term;

const BROAD_WEIGHT: f32 = 0.1;
const VALLEYS_WEIGHT: f32 = 0.12;
const STROKES_WEIGHT: f32 = 1.0;
const ROUGHNESS_WEIGHT: f32 = 0.4;
const UPHILL_WEIGHT: f32 = 20.0;
const GRID_WEIGHT: f32 = 40.0;

/// A drawing is held this many times as firmly to its broad shape and its valleys, or its plains would turn to lumps.
const DRAWING_FIRMNESS: f32 = 3.5;
/// The broad shape is what is left after this many halvings.
const BROAD_HALVINGS: usize = 4;
/// A survey draws the broad shape, and the ground under a stroke, at most this far from the grown ground.
const FARTHEST_BROAD: f32 = 8.0;
const FARTHEST_STROKE: f32 = 10.0;
/// A crest or a bed may stray this far, so that it is not as smooth as its stroke.
const STROKE_SLACK: f32 = 0.25;
/// For three octaves: the log of the roughness of surveys against that of grown ground, and what a standard deviation of
/// fineness adds.
const OCTAVES: [[f32; 2]; 3] = [[0.2, 0.1], [0.2, 0.03], [0.15, 0.0]];
/// Roughness is averaged over what this many halvings make one sample. Its log is free to vary this much among those.
const ROUGHNESS_HALVINGS: usize = 5;
const ROUGHNESS_SLACK: f32 = 0.2;
/// The longest repeat that the network's strides could leave, in cells.
const GRID_CELLS: usize = 8;

/// How far `relief` is from the grown ground, which is all that the warm-up teaches.
pub(super) fn imitation(relief: Tensor<4>, batch: &Batch, kernels: Kernels) -> Vec<Term> {
    let error = relief - batch.grown_relief();
    let bends = |halvings| curvature(shrunk(error.clone(), halvings, kernels), kernels).abs().mean();
    vec![
        ("broad", 0.5, shrunk(error.clone(), 3, kernels).abs().mean()),
        ("strokes", 3.0, (error.clone().abs() * batch.on_stroke.clone()).mean()),
        ("curvature", 1.0, bends(0) + bends(1)),
    ]
}

/// How far `relief` is from what the sketch asks. A tracing asks for its survey, and a drawing for its grown ground.
pub(super) fn holds(relief: Tensor<4>, batch: &Batch, kernels: Kernels) -> Vec<Term> {
    let made = batch.made(relief.clone());
    let change = (relief.clone() - batch.grown_relief()) * batch.land.clone();
    let wanted = (batch.real.clone() - batch.grown.clone()) / batch.unit.clone() * batch.traced.clone();

    let firmness = batch.traced.clone() * (1.0 - DRAWING_FIRMNESS) + DRAWING_FIRMNESS;
    let broad = |images: &Tensor<4>| shrunk(images.clone(), BROAD_HALVINGS, kernels);
    let broad_error = broad(&change) - (broad(&wanted) / FARTHEST_BROAD).tanh() * FARTHEST_BROAD;
    let valley_error = curvature(shrunk(change.clone(), 2, kernels), kernels);
    let stroke_error = relu((change - wanted.clamp(-FARTHEST_STROKE, FARTHEST_STROKE)).abs() - STROKE_SLACK);
    vec![
        ("broad", BROAD_WEIGHT, (broad_error.abs() * firmness.clone()).mean()),
        ("valleys", VALLEYS_WEIGHT, (valley_error.abs() * firmness).mean()),
        ("strokes", STROKES_WEIGHT, (stroke_error * batch.on_stroke.clone()).mean()),
        ("roughness", ROUGHNESS_WEIGHT, roughness(&made, batch, kernels)),
        ("uphill", UPHILL_WEIGHT, uphill(made, batch, kernels)),
        ("grid", GRID_WEIGHT, grid(relief, kernels)),
    ]
}

/// How far each octave is from the roughness that was asked for: over each crop, and loosely from place to place.
fn roughness(made: &Tensor<4>, batch: &Batch, kernels: Kernels) -> Tensor<1> {
    let fineness = shrunk(batch.fineness.clone(), ROUGHNESS_HALVINGS - 2, kernels);
    let errors = (1..).zip(OCTAVES).map(|(octave, [surveyed, finer])| {
        let unit = shrunk(batch.unit.clone(), octave, kernels);
        let [made, grown, real] = [made, &batch.grown, &batch.real].map(|heights| {
            let sizes = curvature(shrunk(heights.clone(), octave, kernels), kernels).abs() / unit.clone();
            (shrunk(sizes, ROUGHNESS_HALVINGS - octave, kernels) + 0.05).log()
        });
        let asked = grown + fineness.clone() * finer + surveyed;
        // Half way to the survey, so that ruggedness still counts in a tracing.
        made - asked.clone() - (real - asked) * batch.traced.clone() * 0.5
    });
    let errors = Tensor::cat(errors.collect(), 3);
    errors.clone().mean_dims(&[1, 2]).square().mean() * 2.0
        + relu(errors.abs() - ROUGHNESS_SLACK).square().mean()
}

/// How much the large streams of the grown ground climb.
fn uphill(made: Tensor<4>, batch: &Batch, kernels: Kernels) -> Tensor<1> {
    let to_neighbour = |tap: usize| array::from_fn(|to| f32::from(tap == to) - f32::from(tap == 4));
    let taps: [[[f32; 9]; 3]; 3] =
        array::from_fn(|row| array::from_fn(|column| to_neighbour(3 * row + column)));
    (relu((stencils(made, &taps, kernels) * batch.outflow.clone()).sum_dim(3)) / batch.unit.clone()).mean()
}

/// The strength of any pattern that repeats with the network's strides.
fn grid(relief: Tensor<4>, kernels: Kernels) -> Tensor<1> {
    let [crops, rows, columns, _] = relief.dims();
    let variance_by_phase = |images: Tensor<4>, cells: usize| {
        let means = images.reshape([crops * rows / cells, cells, columns / cells, cells]).mean_dims(&[0, 2]);
        (means.clone() - means.mean().unsqueeze()).square().mean()
    };
    let curvature = curvature(relief, kernels);
    // If every other cell were rougher, pits would fall on those, and their silt would make a checkerboard.
    variance_by_phase(curvature.clone(), GRID_CELLS) + variance_by_phase(curvature.abs(), 2) * 10.0
}

fn shrunk(images: Tensor<4>, halvings: usize, kernels: Kernels) -> Tensor<4> {
    (0..halvings).fold(images, |images, _| halved(images, kernels))
}

fn curvature(images: Tensor<4>, kernels: Kernels) -> Tensor<4> {
    derivatives(images, kernels).narrow(3, 2, 1)
}
