//! One example's way through the value and policy heads, and its gradients' way back.

use std::ops::Range;

use fukumi::Color;
use fukumi::internal::network::layout::{self, CHANNELS, WIDTH};
use fukumi::internal::situation::{self, DISTANCES};

use super::{ONE, Points, Vector, add_scaled};
use crate::train::examples::{Example, softmax_loss};

const MAX_INPUT: f32 = layout::MAX_INPUT as f32 / ONE;
const POOL_SCALE: f32 = 1.0 / (1 << layout::POOL_BITS) as f32;
/// How much the policy's loss counts beside the value's. Its gradients are far the larger.
pub const POLICY_SHARE: f32 = 0.15;

pub struct Pass<'a> {
    parameters: &'a [f32],
    gradients: &'a mut [f32],
    example: &'a Example<'a>,
    input: Vector,
    /// The first layer, and its gradient so far.
    summary: Vector,
    summary_gradient: Vector,
}

#[inline(always)]
fn dot(a: &Vector, b: &Vector) -> f32 {
    // Separate sums, because the compiler may not reorder one.
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.iter().sum()
}

/// Turns Black's half and White's into `color`'s half and its opponent's, or back again.
#[inline(always)]
fn seen_by(mut vector: Vector, color: Color) -> Vector {
    vector.rotate_left(color as usize * CHANNELS);
    vector
}

#[inline(always)]
fn clipped(vector: Vector) -> Vector {
    vector.map(|lane| lane.clamp(0.0, MAX_INPUT))
}

/// `gradient` in the lanes of `output` that were not clipped.
#[inline(always)]
fn where_free(gradient: Vector, output: &Vector, most: f32) -> Vector {
    std::array::from_fn(|lane| {
        if output[lane] > 0.0 && output[lane] < most { gradient[lane] } else { 0.0 }
    })
}

fn first_biases(example: &Example) -> [usize; 2] {
    let board = example.board;
    [
        layout::FLAG_BIASES.start + situation::threat_flags(board) * WIDTH,
        layout::VIEW_BIASES.start + situation::view(board.rule(), board.to_move()) * WIDTH,
    ]
}

impl<'a> Pass<'a> {
    #[inline(always)]
    pub fn new(
        parameters: &'a [f32],
        gradients: &'a mut [f32],
        example: &'a Example,
        pooled: &Vector,
    ) -> Self {
        let input =
            clipped(seen_by(*pooled, example.board.to_move())).map(|lane| lane * POOL_SCALE);
        let zero = [0.0; WIDTH];
        let mut pass =
            Self { parameters, gradients, example, input, summary: zero, summary_gradient: zero };
        pass.summary = clipped(pass.forward(layout::FIRST_LAYER, &first_biases(example), &input));
        pass
    }

    /// The value's loss.
    #[inline(always)]
    pub fn value(&mut self) -> f32 {
        let (bias, summary) = ([layout::SECOND_BIAS.start], self.summary);
        let hidden = clipped(self.forward(layout::SECOND_LAYER, &bias, &summary));
        let weights = self.vector(layout::VALUE_LAYER.start);
        let (loss, error) = self.example.value_loss(dot(&hidden, weights));
        add_scaled(self.gradient(layout::VALUE_LAYER.start), &hidden, error);
        let gradient = where_free(weights.map(|weight| weight * error), &hidden, MAX_INPUT);
        let earlier = self.backward(layout::SECOND_LAYER, &bias, &summary, &gradient);
        add_scaled(&mut self.summary_gradient, &earlier, 1.0);
        loss
    }

    /// The policy's loss, if the example has a choice. Sets the gradients of the moves' channels.
    #[inline(always)]
    pub fn policy(&mut self, channels: &Points, channel_gradients: &mut Points) -> Option<f32> {
        let Example { board, situation, choice, .. } = *self.example;
        let (moves, played) = choice?;
        let (bias, summary) = ([layout::POLICY_BIAS.start], self.summary);
        let weights = seen_by(self.forward(layout::POLICY_LAYER, &bias, &summary), board.to_move());
        let block = layout::DISTANCE_LOGITS.start + usize::from(situation.is_defending) * DISTANCES;
        let mut logits = Vec::new();
        for spot in moves {
            let [last, before_last] =
                situation.distances(spot).map(|at| self.parameters[block + at]);
            logits.push((spot, dot(&weights, &channels[spot.index()]) + last + before_last));
        }
        let loss = softmax_loss(&mut logits, played);
        let mut gradient = [0.0; WIDTH];
        for (spot, error) in logits {
            let error = error * POLICY_SHARE;
            add_scaled(&mut gradient, &channels[spot.index()], error);
            add_scaled(&mut channel_gradients[spot.index()], &weights, error);
            for at in situation.distances(spot) {
                self.gradients[block + at] += error;
            }
        }
        let gradient = seen_by(gradient, board.to_move());
        let earlier = self.backward(layout::POLICY_LAYER, &bias, &summary, &gradient);
        add_scaled(&mut self.summary_gradient, &earlier, 1.0);
        Some(loss)
    }

    /// The gradient of the sums over the board.
    #[inline(always)]
    pub fn finish(mut self) -> Vector {
        let (gradient, input) =
            (where_free(self.summary_gradient, &self.summary, MAX_INPUT), self.input);
        let gradient =
            self.backward(layout::FIRST_LAYER, &first_biases(self.example), &input, &gradient);
        let gradient = where_free(gradient, &input, MAX_INPUT * POOL_SCALE);
        seen_by(gradient.map(|lane| lane * POOL_SCALE), self.example.board.to_move())
    }

    #[inline(always)]
    fn vector(&self, start: usize) -> &'a Vector {
        self.parameters[start..].first_chunk().expect("the layout has room")
    }

    #[inline(always)]
    fn gradient(&mut self, start: usize) -> &mut Vector {
        self.gradients[start..].first_chunk_mut().expect("the layout has room")
    }

    #[inline(always)]
    fn forward(&self, layer: Range<usize>, biases: &[usize], input: &Vector) -> Vector {
        let mut output = [0.0; WIDTH];
        for &bias in biases {
            add_scaled(&mut output, self.vector(bias), 1.0);
        }
        for (row, &input) in layer.step_by(WIDTH).zip(input) {
            add_scaled(&mut output, self.vector(row), input);
        }
        output
    }

    /// Adds to a layer's gradients, given that of its output, and returns that of its input.
    #[inline(always)]
    fn backward(
        &mut self,
        layer: Range<usize>,
        biases: &[usize],
        input: &Vector,
        gradient: &Vector,
    ) -> Vector {
        for &bias in biases {
            add_scaled(self.gradient(bias), gradient, 1.0);
        }
        let mut input_gradient = [0.0; WIDTH];
        for (lane, row) in layer.step_by(WIDTH).enumerate() {
            add_scaled(self.gradient(row), gradient, input[lane]);
            input_gradient[lane] = dot(self.vector(row), gradient);
        }
        input_gradient
    }
}
