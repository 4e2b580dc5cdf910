//! The swap2 opening: one player lays three stones, and the other takes a colour or lays two more
//! and hands the choice back.

use std::io::Write;

use anyhow::{Result, bail};

use super::book::Book;
use super::game::{Field, Game, Stone};
use super::reply::Reply;
use super::turn::Turn;
use crate::game::{Color, Point, Position, Size};
use crate::search::{Report, Score};

/// An opening this close to level leaves nothing to choose: a winning chance of 47% to 53%.
const LEVEL_SCORE: u32 = 25;
/// The share of the turn that judges three stones. The rest may go to finding a fifth.
const JUDGING_SHARE: f64 = 0.75;
/// How many fifth stones get a score.
const FIFTH_STONES: usize = 4;

/// The answer to `SWAP2BOARD` with `stones`, and the game after it.
pub fn answer(turn: &mut Turn<impl Write>, size: Size, stones: &[Point]) -> Result<(Reply, Game)> {
    // White moves next in every case that has a choice.
    let as_white = game(size, stones, Color::White)?;
    let position = as_white.position(turn.rule())?;
    let added = match stones.len() {
        0 => Book::embedded()?.pick(turn.rule(), size, &mut rand::rng())?,
        3 => answer_three(turn, &position),
        5 => {
            let limits = turn.limits(&position);
            take_better_side(turn.search(&position, &limits).first())
        }
        count => bail!("SWAP2BOARD takes 0, 3 or 5 stones, but got {count}"),
    };
    // After any other answer, a `TURN` can only be White's move.
    let own = if added.len() == 1 { Color::White } else { Color::Black };
    let game = game(size, &[stones, &added].concat(), own)?;
    Ok((if added.is_empty() { Reply::Swap } else { Reply::Stones(added) }, game))
}

/// The game in which `moves` alternate from Black, and the engine has the colour `own`.
fn game(size: Size, moves: &[Point], own: Color) -> Result<Game> {
    let stone = |(&point, color)| Stone {
        point,
        field: if color == own { Field::Own } else { Field::Opponent },
    };
    let stones: Vec<_> = moves.iter().zip(Color::BOTH.into_iter().cycle()).map(stone).collect();
    Game::with_stones(size, &stones, "SWAP2BOARD")
}

/// The stones to add: none to take Black, one to keep White, or two to hand the choice back.
fn answer_three(turn: &mut Turn<impl Write>, position: &Position) -> Vec<Point> {
    let mut limits = turn.limits(position);
    limits.turn_time = limits.turn_time.map(|time| time.mul_f64(JUDGING_SHARE));
    let lines = turn.search(position, &limits);
    let level = lines.first().filter(|best| lead(best) <= LEVEL_SCORE);
    level
        .and_then(|best| level_pair(turn, position, &best.line))
        .unwrap_or_else(|| take_better_side(lines.first()))
}

/// White's move if White stands no worse, and else no stone.
fn take_better_side(best: Option<&Report>) -> Vec<Point> {
    let suits_white = |best: &&Report| matches!(best.score, Score::Win(_) | Score::Estimate(0..));
    best.filter(suits_white).map(Report::best_move).into_iter().collect()
}

/// White's best move, and an answer off the `expected` line that keeps the game level. The opener
/// has studied its own opening, so where neither colour is better it pays to leave that study.
fn level_pair(
    turn: &mut Turn<impl Write>,
    position: &Position,
    expected: &[Point],
) -> Option<Vec<Point>> {
    let mut position = position.clone();
    position.play(expected[0]).ok()?;
    let mut limits = turn.limits(&position);
    limits.lines = FIFTH_STONES;
    limits.excluded = expected.get(1).copied().into_iter().collect();
    let fifth = turn.search(&position, &limits).into_iter().min_by_key(lead)?;
    (lead(&fifth) <= LEVEL_SCORE).then(|| vec![expected[0], fifth.best_move()])
}

/// How far either side is ahead. A search that was stopped at once knows of no level game.
fn lead(report: &Report) -> u32 {
    match report.score {
        Score::Estimate(score) if report.depth > 0 => score.unsigned_abs(),
        _ => u32::MAX,
    }
}
