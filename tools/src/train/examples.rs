//! Turns games into the positions that the evaluation learns from.

use fukumi::Position;
use fukumi::internal::{Board, SCORE_PER_LOGIT, Situation, Spot, SpotSet, Stage, Threat};

use super::data::{Game, WIN_SCORE};

/// How much of a value target is the game's result. The rest is the scores of the searches.
const RESULT_SHARE: f32 = 0.1;
/// How much of its target a position takes from the next one. Later searches saw further.
const HINDSIGHT: f32 = 0.6;
/// Scores beyond this are proofs.
const PROVEN: i16 = WIN_SCORE - 1000;
/// One game in this many is held out.
const HOLD_OUT: usize = 20;

/// A position that the search would evaluate, with what the evaluation should say.
pub struct Example<'a> {
    pub board: &'a Board,
    /// The expected points of the side to move.
    pub target: f32,
    pub situation: Situation,
    /// The moves on offer, and the one played. A lost side's choice is left out.
    pub choice: Option<(SpotSet, Spot)>,
}

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// The games to learn from, and those held out. Positions of one game are too alike to part.
pub fn split(games: Vec<Game>) -> [Vec<Game>; 2] {
    let mut sets = [Vec::new(), Vec::new()];
    for (index, game) in games.into_iter().enumerate() {
        sets[usize::from(index % HOLD_OUT == 0)].push(game);
    }
    sets
}

/// Shows `visit` each example in `game`.
pub fn replay(game: &Game, mut visit: impl FnMut(Example)) {
    let mut board = Board::new(&Position::new(game.rule, game.size));
    let mut recent = [Spot::NONE; 2];
    for (ply, (&(point, score), target)) in game.moves.iter().zip(targets(game)).enumerate() {
        let played = Spot::of(point);
        let is_settled = board.quick_win().is_some() || board.has(!board.to_move(), Threat::Five);
        if ply >= game.opening.into() && !is_settled {
            let Stage { moves, is_defending, .. } = Stage::of(&board);
            let choice = (score > -PROVEN && moves.contains(played)).then_some((moves, played));
            visit(Example {
                board: &board,
                target,
                situation: Situation { recent, is_defending },
                choice,
            });
        }
        board.play(played);
        recent = [played, recent[0]];
    }
}

/// Each position's target, for its side to move.
fn targets(game: &Game) -> Vec<f32> {
    let black_points = game.winner.map_or(0.5, |winner| [1.0, 0.0][winner]);
    let result = |ply: usize| if ply.is_multiple_of(2) { black_points } else { 1.0 - black_points };
    let mut targets = vec![0.0; game.moves.len()];
    let mut later = result(game.moves.len());
    for (ply, &(_, score)) in game.moves.iter().enumerate().rev() {
        let searched = sigmoid(f32::from(score) / SCORE_PER_LOGIT as f32);
        let is_proven = score.abs() > PROVEN;
        later = if is_proven { searched } else { searched + HINDSIGHT * (1.0 - later - searched) };
        targets[ply] = if is_proven { later } else { later + RESULT_SHARE * (result(ply) - later) };
    }
    targets
}
