//! Holds the board against the plain referee.

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IteratorRandom;

use super::*;
use crate::game::referee::{self, Verdict};
use crate::game::{Point, Size};
use crate::testing::{five_points, in_line_with, is_calm, positions, with_stone};

const THREATS: [Threat; 6] = {
    use Threat::*;
    [DoubleThree, Four, FourThree, OpenFour, Five, Foul]
};

fn assert_same(board: &Board, fresh: &Board) {
    assert_eq!((board.key(), board.to_move()), (fresh.key(), fresh.to_move()));
    assert_eq!((board.empty(), board.candidates()), (fresh.empty(), fresh.candidates()));
    for spot in (0..Spot::SLOTS).map(Spot::from_index) {
        assert_eq!(board.prospect(spot), fresh.prospect(spot), "at {spot:?}");
    }
    for (color, threat) in Color::BOTH.into_iter().flat_map(|c| THREATS.map(|t| (c, t))) {
        let makes_it = |&spot: &Spot| fresh.prospect(spot).threat(color) == threat;
        let scanned: SpotSet = fresh.empty().into_iter().filter(makes_it).collect();
        assert_eq!(board.spots(color, threat), scanned);
        assert_eq!(board.map.count(color, threat), scanned.into_iter().count());
    }
}

#[test]
fn playing_and_undoing_equal_setting_up_afresh() {
    let mut rng = StdRng::seed_from_u64(1);
    for mut position in positions(1, 12, Size::MAX_SIDE) {
        let mut board = Board::new(&position);
        let mut earlier = Vec::new();
        while let Some(spot) = board.candidates().into_iter().choose(&mut rng)
            && earlier.len() < 60
        {
            earlier.push(Board::new(&position));
            let foreseen = board.key_after(spot);
            board.play(spot);
            position.play(spot.point()).unwrap();
            assert_eq!(board.key(), foreseen);
            assert_same(&board, &Board::new(&position));
        }
        for before in earlier.iter().rev() {
            board.undo();
            assert_same(&board, before);
        }
    }
}

#[test]
fn tactical_moves_keep_every_shape_of_three_or_more() {
    let mut rng = StdRng::seed_from_u64(9);
    for position in positions(9, 100, 13) {
        let (mut full, mut tactical) = (Board::new(&position), Board::new(&position));
        tactical.cpu = Cpu::PORTABLE;
        while let Some(played) = full.candidates().into_iter().choose(&mut rng) {
            full.play(played);
            tactical.play_tactically(played);
            for (spot, color) in full.empty().into_iter().flat_map(|s| Color::BOTH.map(|c| (s, c)))
            {
                let strong_shapes = |board: &Board| {
                    let shapes = [0, 1, 2, 3].map(|line| board.prospect(spot).shape(color, line));
                    shapes.map(|shape| (shape >= Shape::Three).then_some(shape))
                };
                assert_eq!(strong_shapes(&tactical), strong_shapes(&full));
            }
        }
    }
}

#[test]
fn fives_and_fouls_agree_with_the_referee() {
    let mut suspects = [0, 0];
    for position in positions(2, 1500, Size::MAX_SIDE) {
        let board = Board::new(&position);
        for (spot, color) in
            board.candidates().into_iter().flat_map(|s| Color::BOTH.map(|c| (s, c)))
        {
            let verdict = referee::judge(&position, spot.point(), color);
            let (code, is_foul) = (board.prospect(spot).code(color), board.is_foul(spot, color));
            assert_eq!(
                code.threat() == Threat::Five,
                verdict == Verdict::Wins,
                "{spot:?}\n{position}"
            );
            assert_eq!(is_foul, matches!(verdict, Verdict::Foul(_)), "{spot:?}\n{position}");
            suspects[usize::from(is_foul)] += usize::from(code.is_suspect());
        }
    }
    assert!(suspects.iter().all(|&seen| seen > 50), "legal and foul suspects: {suspects:?}");
}

/// Whether `color` has a five point in line with `point`.
fn has_five_through(position: &Position, point: Point, color: Color) -> bool {
    in_line_with(position, point).any(|five| referee::judge(position, five, color) == Verdict::Wins)
}

/// Whether `point` is a legal four for `color` in a calm position, and if so whether it is open.
fn plain_four(position: &Position, point: Point, color: Color) -> Option<bool> {
    let after = with_stone(position, point, color);
    let is_four = has_five_through(&after, point, color)
        && referee::judge(position, point, color) == Verdict::Continues;
    let fails = |reply| has_five_through(&with_stone(&after, reply, !color), point, color);
    is_four.then(|| in_line_with(&after, point).all(fails))
}

fn plain_open_fours(position: &Position, color: Color) -> Vec<Point> {
    position
        .empty_points()
        .filter(|&point| plain_four(position, point, color) == Some(true))
        .collect()
}

#[test]
fn fours_agree_with_the_referee() {
    let mut seen = [0, 0];
    for position in positions(3, 200, 12).filter(is_calm) {
        let board = Board::new(&position);
        for (spot, color) in board.empty().into_iter().flat_map(|s| Color::BOTH.map(|c| (s, c))) {
            let is_four = board.fours(color).contains(spot) && !board.is_foul(spot, color);
            let is_open = is_four.then(|| board.prospect(spot).threat(color) == Threat::OpenFour);
            assert_eq!(is_open, plain_four(&position, spot.point(), color), "{spot:?}\n{position}");
            is_open.inspect(|&is_open| seen[usize::from(is_open)] += 1);
        }
    }
    assert!(seen.iter().all(|&seen| seen > 200), "closed and open fours: {seen:?}");
}

/// Each shape below a four is defined by the best that one more stone on its line makes of it.
#[test]
fn each_shape_is_a_stone_away_from_the_next() {
    use Shape::*;
    for position in positions(4, 25, 12) {
        let (board, color) = (Board::new(&position), position.to_move());
        let successors: Vec<(Spot, Board)> = (board.empty().into_iter())
            .map(|spot| (spot, Board::new(&with_stone(&position, spot.point(), color))))
            .collect();
        for (spot, line) in board.empty().into_iter().flat_map(|s| (0..4).map(move |d| (s, d))) {
            let others = successors.iter().filter(|(played, _)| *played != spot);
            let next = others.map(|(_, board)| board.prospect(spot).shape(color, line));
            let best = next.filter(|shape| !matches!(shape, DoubleFour | Overline)).max();
            let expected: &[Shape] = match board.prospect(spot).shape(color, line) {
                Dead => &[Dead],
                One => &[Two],
                OpenOne => &[OpenTwo, WideTwo, WidestTwo],
                Two => &[Three],
                OpenTwo | WideTwo | WidestTwo => &[OpenThree, WideThree],
                Three => &[Four],
                OpenThree | WideThree => &[OpenFour],
                Four | OpenFour | DoubleFour => &[Five],
                Overline | Five => continue,
            };
            assert!(
                expected.contains(&best.unwrap_or(Dead)),
                "{spot:?} {line} {best:?}\n{position}"
            );
        }
    }
}

fn replies_that(position: &Position, hold: impl Fn(&Position) -> bool) -> SpotSet {
    let holds = |&reply: &Point| hold(&with_stone(position, reply, position.to_move()));
    position.empty_points().filter(holds).map(Spot::of).collect()
}

#[test]
fn blocks_are_exactly_the_moves_that_leave_no_five() {
    let mut with_a_choice = 0;
    for position in positions(5, 800, 11) {
        let attacker = !position.to_move();
        if !five_points(&position, attacker).is_empty() {
            let expected = replies_that(&position, |after| five_points(after, attacker).is_empty());
            assert_eq!(Board::new(&position).blocks(), expected, "\n{position}");
            with_a_choice += usize::from(expected.into_iter().count() > 1);
        }
    }
    assert!(with_a_choice > 5, "caro fours with two blocks: {with_a_choice}");
}

#[test]
fn defences_are_exactly_the_moves_that_leave_no_open_four() {
    let mut defensible = 0;
    for position in positions(6, 500, 11).filter(is_calm) {
        let attacker = !position.to_move();
        let threats = plain_open_fours(&position, attacker);
        let is_spoiled = |after: &Position, &threat: &Point| {
            !after.empty_points().any(|point| point == threat)
                || plain_four(after, threat, attacker) != Some(true)
        };
        let expected = (!threats.is_empty()).then(|| {
            replies_that(&position, |after| threats.iter().all(|threat| is_spoiled(after, threat)))
        });
        assert_eq!(Board::new(&position).open_four_defences(), expected, "\n{position}");
        defensible += usize::from(expected.is_some_and(|defences| !defences.is_empty()));
    }
    assert!(defensible > 150, "threats with a defence: {defensible}");
}

/// Whether the side to move makes a five within `plies` against every reply. It trusts only the
/// fives and fouls of the map, which the tests above hold against the referee.
fn wins_within(board: &mut Board, plies: usize, moves: SpotSet) -> bool {
    let us = board.to_move();
    board.has(us, Threat::Five)
        || (plies > 1 && moves.into_iter().any(|spot| wins_by(board, spot, plies)))
}

fn wins_by(board: &mut Board, spot: Spot, plies: usize) -> bool {
    let us = board.to_move();
    if board.is_foul(spot, us) {
        return false;
    }
    board.play(spot);
    let all_lose = !board.has(!us, Threat::Five)
        && board.empty().into_iter().all(|reply| loses_by(board, reply, plies - 1));
    board.undo();
    all_lose
}

fn loses_by(board: &mut Board, reply: Spot, plies: usize) -> bool {
    if board.is_foul(reply, board.to_move()) {
        return true;
    }
    board.play(reply);
    let loses = wins_within(board, plies - 1, board.fours(board.to_move()));
    board.undo();
    loses
}

#[test]
fn quick_wins_hold_against_every_reply() {
    let mut in_five = 0;
    for position in positions(7, 2500, 12) {
        let mut board = Board::new(&position);
        if let Some(Win { spot, plies }) = board.quick_win().filter(|win| win.plies > 1) {
            assert!(wins_by(&mut board, spot, plies), "{spot:?}\n{position}");
            in_five += usize::from(plies == 5);
        }
    }
    assert!(in_five > 100, "wins in five plies: {in_five}");
}

#[test]
fn every_move_outside_the_four_three_defences_loses() {
    let mut threats = 0;
    for position in positions(8, 1500, 12) {
        let (mut board, us) = (Board::new(&position), position.to_move());
        if Color::BOTH.iter().any(|&color| board.has(color, Threat::Five)) {
            continue;
        }
        if let Some(defences) = board.four_three_defences() {
            for other in board.empty() - defences - board.fours(us) {
                assert!(loses_by(&mut board, other, 6), "{other:?}\n{position}");
            }
            threats += 1;
        }
    }
    assert!(threats > 100, "winning four-threes: {threats}");
}
