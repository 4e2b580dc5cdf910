//! Holds the axes and the centres against plain Adam, on one layer with a bias.

use rand::Rng;

use super::*;
use crate::common::openings::level;

const INPUTS: usize = 6;
const OUTPUTS: usize = 3;
const LAYER: Range<usize> = 0..INPUTS * OUTPUTS;
const BIAS: Range<usize> = LAYER.end..LAYER.end + OUTPUTS;
const STEPS: usize = 300;

fn optimiser(has_axes: bool, has_centre: bool) -> Optimiser {
    let group = |numbers, axes| Group { numbers, rate: 0.05, decay: 0.0, end: 1.0, axes };
    let axes = has_axes.then(|| Axes::new(OUTPUTS, Some(INPUTS)));
    let centres = Vec::from_iter(has_centre.then(|| Centre::new(LAYER, BIAS, OUTPUTS)));
    let groups = vec![group(LAYER, axes), group(BIAS, None)];
    Optimiser::new(vec![0.0; BIAS.end], Plan { groups, centres, noise_floor: 1e-6 })
}

/// Takes `steps` towards a layer whose inputs are `mean`, plus a shared number of up to `shared`,
/// plus a little of their own. Returns the last batch's mean squared error.
fn learn(optimiser: &mut Optimiser, steps: Range<usize>, mean: f32, shared: f32) -> f32 {
    const BATCH: usize = 32;
    let wanted = |at: usize| (at * 7 % 5) as f32 / 2.0 - 1.0;
    let mut loss = 0.0;
    for step in steps {
        let mut rng = level::rng(0, step as u64);
        loss = 0.0;
        for _ in 0..BATCH {
            let common = mean + shared * rng.random_range(-1.0..1.0);
            let own = (0..INPUTS).map(|_| common + rng.random_range(-0.3..0.3));
            let inputs: Vec<f32> = own.chain([1.0]).collect();
            for output in 0..OUTPUTS {
                let terms = (output..).step_by(OUTPUTS).zip(&inputs);
                let miss = |(at, &input): (usize, &f32)| {
                    let truth = if LAYER.contains(&at) { wanted(at) * (input - mean) } else { 0.0 };
                    optimiser.values[at] * input - truth
                };
                let error: f32 = terms.clone().map(miss).sum();
                terms.for_each(|(at, input)| optimiser.gradients[at] += error * input);
                loss += error * error / BATCH as f32;
            }
        }
        optimiser.step(STEPS, 1.0);
    }
    loss
}

#[test]
fn axes_learn_from_inputs_that_move_together() {
    let [plain, turned] =
        [false, true].map(|it| learn(&mut optimiser(it, false), 0..STEPS, 0.0, 5.0));
    assert!(turned < plain / 10.0, "{turned} against {plain}");
}

#[test]
fn a_centre_learns_from_inputs_that_are_far_from_zero() {
    let [plain, centred] =
        [false, true].map(|it| learn(&mut optimiser(false, it), 0..STEPS, 10.0, 0.0));
    assert!(centred < plain / 10.0, "{centred} against {plain}");
}

#[test]
fn a_group_stands_still_from_its_end_while_the_others_go_on() {
    let mut optimiser = optimiser(true, false);
    optimiser.plan.groups[0].end = 0.5;
    let stages = [0..STEPS / 2 - 1, STEPS / 2 - 1..STEPS / 2, STEPS / 2..STEPS];
    let [just_before, at_its_end, last] = stages.map(|steps| {
        learn(&mut optimiser, steps, 1.0, 1.0);
        optimiser.values.clone()
    });
    assert_ne!(just_before[LAYER], at_its_end[LAYER]);
    assert_eq!(at_its_end[LAYER], last[LAYER]);
    assert_ne!(at_its_end[BIAS], last[BIAS]);
}

#[test]
fn new_axes_keep_the_plain_means_and_the_sum_of_the_squares() {
    let (mut axes, mut rng) = (Axes::new(OUTPUTS, Some(INPUTS)), level::rng(1, 0));
    let plain: Vec<f32> = LAYER.map(|_| rng.random_range(-1.0..1.0)).collect();
    let (mut means, mut squares) = (plain.clone(), Vec::from_iter(LAYER.map(|at| at as f32)));
    let total: f32 = squares.iter().sum();
    for _ in 0..3 {
        axes.observe(&Vec::from_iter(LAYER.map(|_| rng.random_range(-1.0..1.0))));
        axes.refresh(&mut means, &mut squares);
    }
    let is_plain = |means: &[f32]| means.iter().zip(&plain).all(|(a, b)| (a - b).abs() < 1e-4);
    assert!(!is_plain(&means));
    axes.leave(&mut means);
    assert!(is_plain(&means), "{means:?} against {plain:?}");
    assert!((squares.iter().sum::<f32>() - total).abs() < 0.01);
}

#[test]
fn a_restored_optimiser_goes_on_as_the_first_does() {
    let [mut first, mut second, mut plain] = [true, true, false].map(|it| optimiser(it, it));
    learn(&mut first, 0..40, 1.0, 1.0);
    assert!(!plain.restore(&first.state()) && second.restore(&first.state()));
    for optimiser in [&mut first, &mut second] {
        learn(optimiser, 40..80, 1.0, 1.0);
    }
    assert_eq!(first.values, second.values);
}
