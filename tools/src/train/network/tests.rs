//! Holds the gradients against finite differences, and the engine's integers against the floats.

use fukumi::Engine;
use fukumi::internal::{self, Evaluator, POLICY_PER_LOGIT, SCORE_PER_LOGIT};

use super::*;
use crate::train::data::Game;
use crate::train::examples::softmax_loss;
use crate::train::selfplay;

fn games() -> Vec<Game> {
    let mut engine = Engine::new();
    let game = |number| {
        let opening = selfplay::random_opening(&mut engine, 50, 1, number);
        selfplay::play(&mut [&mut engine], opening, 100)
    };
    (0..6).map(game).collect()
}

/// The built-in network as floats: trained weights, since those are what must survive rounding.
fn parameters() -> Vec<f32> {
    import(&internal::Weights::embedded().encode()).unwrap()
}

#[test]
fn imported_weights_are_exported_unchanged() {
    assert!(Network::new().export(&parameters()) == internal::Weights::embedded().encode());
}

#[test]
fn gradients_match_finite_differences() {
    const NUDGE: f32 = 0.002;
    let (games, mut network) = (games(), Network { rounds: false, ..Network::new() });
    let sample = Sample { games: &Vec::from_iter(&games), phase: Some(1) };
    let (mut parameters, mut gradients) = (network.initial(), vec![0.0; layout::COUNT]);
    // Without biases the layers sit on their kinks, where a finite difference is no derivative.
    let (biases, mut rng) = (layout::PARTS.end..layout::FIRST_LAYER.start, level::rng(1, 0));
    parameters[biases].fill_with(|| rng.random_range(-1.0..1.0));
    network.judge(&parameters, sample, &mut gradients);
    let blocks = [
        layout::PARTS,
        layout::FLAG_BIASES,
        layout::VIEW_BIASES,
        layout::SECOND_BIAS,
        layout::POLICY_BIAS,
        layout::DISTANCE_LOGITS,
        layout::FIRST_LAYER,
        layout::SECOND_LAYER,
        layout::POLICY_LAYER,
        layout::VALUE_LAYER,
    ];
    for block in blocks {
        // A step along the block's own gradient should change the loss by that gradient's length.
        let length =
            gradients[block.clone()].iter().map(|gradient| gradient * gradient).sum::<f32>().sqrt();
        let [up, down] = [NUDGE, -NUDGE].map(|nudge| {
            let mut moved = parameters.clone();
            block.clone().for_each(|at| moved[at] += nudge * gradients[at] / length);
            let losses = network.judge(&moved, sample, &mut vec![0.0; layout::COUNT]);
            losses.value + losses.policy * f64::from(heads::POLICY_SHARE)
        });
        let slope = (up - down) as f32 / (2.0 * NUDGE);
        assert!((slope / length - 1.0).abs() < 0.05, "{block:?}: {slope} against {length}");
    }
}

#[test]
fn the_engine_computes_what_was_trained() {
    let (games, mut network, parameters) = (games(), Network::new(), parameters());
    let sample = Sample { games: &Vec::from_iter(&games), phase: None };
    let weights = internal::Weights::decode(&network.export(&parameters)).unwrap();
    network.build_rows(&parameters);
    let mut gradients = vec![0.0; layout::COUNT];
    let total = sample.sum(|example| {
        let float = network.learn(example, &parameters, &mut gradients);
        let mut evaluator = Evaluator::new(&weights, example.board.rule());
        evaluator.reset(example.board);
        let (value, _) =
            example.value_loss(evaluator.value(example.board) as f32 / SCORE_PER_LOGIT as f32);
        let policy = example.choice.map(|(moves, played)| {
            let mut logits = Vec::new();
            evaluator.score_moves(example.board, example.situation, moves, |spot, score| {
                logits.push((spot, score as f32 / POLICY_PER_LOGIT as f32));
            });
            softmax_loss(&mut logits, played)
        });
        let integer = Losses::of(value, policy);
        assert!((integer.value - float.value).abs() < 0.05, "{integer} against {float}");
        assert!((integer.policy - float.policy).abs() < 0.15, "{integer} against {float}");
        float
    });
    assert!(total.value > 10.0, "too few examples: {total}");
}
