//! Holds the gradients against finite differences, and the engine's integers against the floats.

use fukumi::Engine;
use fukumi::internal::network::Networks;
use fukumi::internal::network::layout::Design;
use fukumi::internal::{self, Evaluator, POLICY_PER_LOGIT, SCORE_PER_LOGIT, Swing};

use super::*;
use crate::train::data::Playout;
use crate::train::examples::Slice;
use crate::train::playout;

/// A trained network of each version that holds one.
const FILES: [&[u8]; 4] = [
    include_bytes!("../../../../tests/data/release-0.1.0/network.weights"),
    include_bytes!("../../../../tests/data/version-2/network.weights"),
    include_bytes!("../../../../tests/data/version-3/network.weights"),
    include_bytes!("../../../../tests/data/version-5/network.weights"),
];
/// Each layer has more than one block, and no two neighbours are alike.
const WIDE: Widths =
    Widths { channels: 64, region: 96, summary: 128, hidden: 64, design: Design::Overlapping };
const WIDE_DISJOINT: Widths = Widths { design: Design::Packed, ..WIDE };
const WIDE_UNPACKED: Widths = Widths { channels: 32, design: Design::Plain, ..WIDE };

fn games() -> Vec<Playout> {
    let mut engine = Engine::new();
    let game = |number| {
        let opening = playout::random_opening(None, &mut engine, 50, 1, number);
        playout::play(&mut [&mut engine], opening, 100, || Some(200), Some(100))
    };
    (0..4).map(game).collect()
}

/// A few positions of each game.
fn slices(games: &[Playout]) -> Vec<Slice<'_>> {
    games.iter().flat_map(|game| [1, 6, 11].map(|it| Slice { game, phase: Some(it) })).collect()
}

/// Trained weights of each version, since those are what must survive rounding.
fn trained() -> [Weights; 4] {
    FILES.map(|file| {
        let Ok(Networks::Common(weights)) = Networks::decode(file) else { panic!("unreadable") };
        weights
    })
}

fn judge(network: &mut Network, parameters: &[f32], sample: Sample) -> Losses {
    network.judge(parameters, sample, &mut vec![0.0; parameters.len()])
}

#[test]
fn imported_weights_are_exported_unchanged() {
    for (weights, file) in trained().into_iter().zip(FILES) {
        let network = Network::new(weights.widths);
        assert!(Networks::Common(network.export(&network.import(&weights))).encode() == file);
    }
}

#[test]
fn a_widened_network_starts_with_the_same_scores() {
    let (games, [_, unpacked, packed, overlapping]) = (games(), trained());
    let sample = Sample(&slices(&games));
    for (weights, wider) in
        [(unpacked, WIDE_UNPACKED), (packed, WIDE_DISJOINT), (overlapping, WIDE)]
    {
        let [narrow, wide] = [weights.widths, wider].map(|widths| {
            let mut network = Network::new(widths);
            let parameters = network.import(&weights);
            judge(&mut network, &parameters, sample)
        });
        assert!(narrow.value > 1.0, "too few examples: {narrow}");
        assert!((narrow.value - wide.value).abs() + (narrow.policy - wide.policy).abs() < 1e-3);
    }
}

#[test]
fn gradients_match_finite_differences() {
    // A long nudge may cross a kink, and a short one may be lost in rounding.
    const NUDGES: [f32; 3] = [0.002, 0.0004, 0.00008];
    let games = games();
    let sample = Sample(&slices(&games));
    let cases = [
        (Widths::VERSION_1, 0.0),
        (WIDE_UNPACKED, 0.0),
        (WIDE_DISJOINT, 0.0),
        (WIDE, 0.0),
        (WIDE, 1.0),
    ];
    for (widths, fall_share) in cases {
        let mut network = Network { rounds: false, fall_share, ..Network::new(widths) };
        let (mut parameters, mut gradients) = (network.initial(), vec![0.0; widths.count()]);
        // Without biases the layers sit on their kinks, where a finite difference is no derivative.
        let biases = widths.range(Section::Parts).end..widths.range(Section::RegionBias).end;
        let mut rng = level::rng(1, 0);
        parameters[biases].fill_with(|| rng.random_range(-0.3..0.3));
        network.judge(&parameters, sample, &mut gradients);
        // Any other section would move the fall's target too.
        let is_tested = |&section: &Section| {
            !widths.range(section).is_empty()
                && (section == Section::HiddenToFall) == (fall_share > 0.0)
        };
        for section in Section::ALL.into_iter().filter(is_tested) {
            // A step along a section's own gradient changes the loss by that gradient's length.
            let length = widths.range(section).map(|at| gradients[at].powi(2)).sum::<f32>().sqrt();
            let mut loss_after = |nudge: f32| {
                let mut moved = parameters.clone();
                widths.range(section).for_each(|at| moved[at] += nudge * gradients[at] / length);
                let losses = judge(&mut network, &moved, sample);
                losses.value
                    + losses.policy * f64::from(heads::POLICY_SHARE)
                    + losses.fall * f64::from(fall_share)
            };
            let slopes = NUDGES.map(|it| (loss_after(it) - loss_after(-it)) as f32 / (2.0 * it));
            let is_close = |slope: &f32| (slope / length - 1.0).abs() < 0.05;
            assert!(slopes.iter().any(is_close), "{section:?}: {slopes:?} against {length}");
        }
    }
}

/// The engine's losses on `example`.
fn engine_losses(evaluator: &mut Evaluator, example: &Example) -> Losses {
    evaluator.reset(example.board);
    let logit = evaluator.value(example.board) as f32 / SCORE_PER_LOGIT as f32;
    let policy = example.choice.as_ref().map(|choice| {
        let mut logits = Vec::new();
        evaluator.score_moves(example.board, example.situation, choice.moves, |spot, score| {
            logits.push((spot, score as f32 / POLICY_PER_LOGIT as f32));
        });
        choice.loss(&mut logits)
    });
    Losses::of(example.value_loss(logit).0, policy)
}

/// `weights` grown to `widths`, with noise so that every block has a say.
fn noisy(weights: &Weights, widths: Widths) -> Weights {
    let (wide, mut rng) = (Network::new(widths), level::rng(2, 0));
    let mut parameters = wide.import(weights);
    let layers = widths.range(Section::PoolToSummary).start..;
    parameters[layers].iter_mut().for_each(|weight| *weight += rng.random_range(-0.03..0.03));
    wide.export(&parameters)
}

#[test]
fn the_engine_computes_what_was_trained() {
    let (games, trained) = (games(), trained());
    let wide = [noisy(&trained[2], WIDE_DISJOINT), noisy(&trained[3], WIDE)];
    for weights in trained.into_iter().chain(wide) {
        let mut network = Network::new(weights.widths);
        let (parameters, widths) = (network.import(&weights), weights.widths);
        let (weights, mut gradients) =
            (internal::Weights::Network(Networks::Common(weights)), parameters.clone());
        let mut matrices = Matrices::new(widths, &parameters, &mut gradients);
        network.start_batch(&parameters);
        // The widest network sums the most rounded numbers.
        let slack = if widths == WIDE { 0.2 } else { 0.12 };
        let mut policy_gaps = Vec::new();
        for game in &games {
            let (mut evaluator, patches) = (
                Evaluator::new(&weights, game.rule, game.size),
                Patches::new(widths.grid(), game.size),
            );
            let total = Sample(&[Slice::whole(game)]).sum(|example| {
                let float = network.learn(example, &mut matrices, &patches);
                let integer = engine_losses(&mut evaluator, example);
                assert!((integer.value - float.value).abs() < 0.08, "{integer} against {float}");
                // Rounding grows with the logits, and so with the loss of an unlikely move.
                let gap = (integer.policy - float.policy).abs();
                assert!(gap < slack + 0.03 * float.policy, "{integer} against {float}");
                policy_gaps.push(gap);
                float
            });
            assert!(total.value > 1.0, "too few examples: {total}");
        }
        let mean_gap = policy_gaps.iter().sum::<f64>() / policy_gaps.len() as f64;
        assert!(mean_gap < 0.05, "{mean_gap} with {widths}");
    }
}

#[test]
fn the_built_in_fall_foretells_searches_better_than_the_usual_one() {
    let (weights, mut losses) = (internal::Weights::embedded(), [0.0; 2]);
    for game in &games() {
        let mut evaluator = Evaluator::new(&weights, game.rule, game.size);
        Sample(&[Slice::whole(game)]).sum(|example| {
            evaluator.reset(example.board);
            let internal::Forecast { value, fall } = evaluator.forecast(example.board);
            let logit = value as f32 / SCORE_PER_LOGIT as f32;
            for (sum, guess) in losses.iter_mut().zip([fall, Swing::default()]) {
                *sum += example.fall_loss(logit, (guess.percent() as f32 / 100.0).ln()).0;
            }
            Losses::default()
        });
    }
    assert!(losses[0] < losses[1], "{losses:?}");
}

#[test]
fn a_packed_sum_near_either_end_of_its_byte_is_pushed_back() {
    let (games, mut network) = (games(), Network::new(WIDE));
    for part in [-1.0, 1.0] {
        let (mut parameters, mut gradients) = (network.initial(), vec![0.0; WIDE.count()]);
        parameters[WIDE.range(Section::Parts)].fill(part);
        network.judge(&parameters, Sample(&slices(&games)), &mut gradients);
        let gradients = &gradients[WIDE.range(Section::Parts)];
        assert!(gradients.iter().all(|gradient| gradient * part >= 0.0));
        assert!(gradients.iter().any(|gradient| gradient * part > 0.0));
    }
}

#[test]
fn the_plan_moves_each_parameter_once() {
    for widths in [Widths::VERSION_1, WIDE] {
        let groups = Network::new(widths).plan().groups;
        assert!(groups.into_iter().flat_map(|group| group.numbers).eq(0..widths.count()));
    }
}
