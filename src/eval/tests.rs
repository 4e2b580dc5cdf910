//! Holds each incremental evaluation against one that is made afresh.

use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};

use super::*;
use crate::board::Cpu;
use crate::game::{Cell, Point, Position, Symmetry};
use crate::testing::positions;
use network::Networks;
use network::layout::{Design, Widths};

/// The built-in weights of both kinds, those of the first format, and wide networks at random.
/// The packed ones have sums that leave their bytes, and rings beyond their limit.
fn all_weights() -> [Weights; 6] {
    let mut rng = StdRng::seed_from_u64(20);
    let mut at_random = |design, spread: i16| {
        let widths = Widths { channels: 64, region: 64, summary: 96, hidden: 128, design };
        let numbers = (0..widths.count()).map(|_| rng.random_range(-spread..=spread)).collect();
        Weights::Network(Networks::Common(network::Weights { widths, numbers }))
    };
    [
        Weights::embedded(),
        Weights::Table(table::Weights::embedded()),
        Weights::decode(include_bytes!("../../tests/data/release-0.1.0/network.weights")).unwrap(),
        at_random(Design::Plain, 60),
        at_random(Design::Packed, 200),
        at_random(Design::Overlapping, 200),
    ]
}

fn scores(evaluator: &mut Evaluator, board: &Board) -> (Forecast, Vec<i32>) {
    let situation = Situation { recent: [Spot::from_index(50), Spot::NONE], is_defending: false };
    let mut policy = Vec::new();
    evaluator.score_moves(board, situation, board.empty(), |_, score| policy.push(score));
    (evaluator.forecast(board), policy)
}

/// Plays and undoes at random, and now and then compares with a portable evaluator on a new board.
fn wander(weights: &Weights, mut position: Position, cpu: Cpu, rng: &mut StdRng) {
    let [mut following, mut fresh] =
        [(); 2].map(|()| Evaluator::new(weights, position.rule(), position.size()));
    let mut board = Board::new(&position);
    board.cpu = cpu;
    following.reset(&board);
    let mut earlier = Vec::new();
    for _ in 0..150 {
        if let Some(spot) =
            board.candidates().into_iter().choose(rng).filter(|_| rng.random_bool(0.6))
        {
            earlier.push(position.clone());
            position.play(spot.point()).unwrap();
            following.play(&mut board, spot);
        } else if let Some(before) = earlier.pop() {
            position = before;
            following.undo(&mut board);
        }
        if rng.random_bool(0.3) {
            let mut fresh_board = Board::new(&position);
            fresh_board.cpu = Cpu::PORTABLE;
            fresh.reset(&fresh_board);
            assert_eq!(
                scores(&mut following, &board),
                scores(&mut fresh, &fresh_board),
                "\n{position}"
            );
        }
    }
}

#[test]
fn following_moves_on_any_processor_equals_starting_afresh() {
    let mut rng = StdRng::seed_from_u64(21);
    for weights in all_weights() {
        for position in positions(21, 4, Size::MAX_SIDE) {
            Cpu::all().for_each(|cpu| wander(&weights, position.clone(), cpu, &mut rng));
        }
    }
}

fn image(position: &Position, symmetry: Symmetry) -> Position {
    let mut image = Position::new(position.rule(), position.size());
    for &point in position.filled() {
        match position.cell(point) {
            Cell::Stone(color) => image.put(symmetry.apply(point), color).unwrap(),
            _ => image.block(symmetry.apply(point)).unwrap(),
        }
    }
    image.set_to_move(position.to_move());
    image
}

#[test]
fn a_position_and_its_mirror_images_have_one_value() {
    for weights in all_weights() {
        for position in positions(22, 12, 12) {
            let mut evaluator = Evaluator::new(&weights, position.rule(), position.size());
            let mut value = |position: &Position| {
                let board = Board::new(position);
                evaluator.reset(&board);
                evaluator.forecast(&board)
            };
            for symmetry in Symmetry::all(position.size()) {
                assert_eq!(value(&image(&position, symmetry)), value(&position), "\n{position}");
            }
        }
    }
}

#[test]
fn each_game_is_evaluated_by_the_network_of_its_family() {
    let built_in = Weights::embedded();
    let Weights::Network(networks) = &built_in else { panic!("a table is built in") };
    let games = [
        (Rule::Freestyle, 15, Family::Small),
        (Rule::Standard, 17, Family::Small),
        (Rule::Standard, 18, Family::Large),
        (Rule::Freestyle, 20, Family::Large),
        (Rule::Renju, 20, Family::Renju),
        (Rule::Caro, 15, Family::Caro),
        (Rule::CaroOverline, 20, Family::Caro),
    ];
    for (rule, side, family) in games {
        let size = Size::square(side).unwrap();
        let board = Board::new(&Position::parse(rule, size, "h8i9g9h10").unwrap());
        let scores = |weights: &Weights| {
            let mut evaluator = Evaluator::new(weights, rule, size);
            evaluator.reset(&board);
            scores(&mut evaluator, &board)
        };
        for other in Family::ALL {
            let alone = Weights::Network(Networks::Common(networks.of(other).clone()));
            assert_eq!(scores(&alone) == scores(&built_in), other == family, "{rule} {size}");
        }
    }
}

/// The values of the same random openings, in the middle of a board of `side`.
fn opening_values(weights: &Weights, rule: Rule, side: u8) -> Vec<i32> {
    let (size, mut rng) = (Size::square(side.into()).unwrap(), StdRng::seed_from_u64(23));
    let mut evaluator = Evaluator::new(weights, rule, size);
    let near = |step: u8| side / 2 - 2 + step;
    let value = |stones| {
        let mut position = Position::new(rule, size);
        for at in (0..25).choose_multiple(&mut rng, stones) {
            position.play(Point::new(near(at % 5), near(at / 5))).unwrap();
        }
        let board = Board::new(&position);
        evaluator.reset(&board);
        evaluator.value(&board)
    };
    (3..7).cycle().take(40).map(value).collect()
}

#[test]
fn an_opening_in_the_middle_is_worth_about_the_same_on_any_large_board() {
    let weights = Weights::embedded();
    for &rule in Rule::ALL {
        let usual = opening_values(&weights, rule, 15);
        for side in 16..=22 {
            let values = opening_values(&weights, rule, side);
            let gaps = values.iter().zip(&usual).map(|(one, other)| one.abs_diff(*other));
            let gap = gaps.sum::<u32>() / usual.len() as u32;
            assert!(gap < 50, "{rule} on a side of {side} is {gap} off on average");
        }
    }
}
