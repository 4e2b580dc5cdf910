//! Turns games into the positions that the evaluation learns from.

use std::fmt;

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

impl Example<'_> {
    /// The cross-entropy of a value of `logit`, and its gradient.
    pub fn value_loss(&self, logit: f32) -> (f32, f32) {
        let loss = logit.max(0.0) + (-logit.abs()).exp().ln_1p() - self.target * logit;
        (loss, sigmoid(logit) - self.target)
    }
}

fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// The cross-entropy of choosing `played`. Each move's logit is replaced by its gradient.
pub fn softmax_loss(logits: &mut [(Spot, f32)], played: Spot) -> f32 {
    // Odds far below this would be denormal, and slow.
    const LEAST_LOGIT: f32 = -30.0;
    let best = logits.iter().fold(f32::MIN, |best, &(_, logit)| best.max(logit));
    logits.iter_mut().for_each(|(_, logit)| *logit = (*logit - best).max(LEAST_LOGIT).exp());
    let (total, mut loss) = (logits.iter().map(|(_, odds)| odds).sum::<f32>(), 0.0);
    for (spot, chance) in logits {
        *chance /= total;
        if *spot == played {
            loss = -chance.ln();
            *chance -= 1.0;
        }
    }
    loss
}

/// Summed cross-entropies, in nats, and how many examples each sum holds.
#[derive(Clone, Copy, Default)]
pub struct Losses {
    pub value: f64,
    pub policy: f64,
    positions: u32,
    choices: u32,
}

impl Losses {
    /// The losses on one example.
    pub fn of(value: f32, policy: Option<f32>) -> Self {
        let (choices, policy) = (policy.is_some().into(), policy.unwrap_or(0.0).into());
        Self { value: value.into(), policy, positions: 1, choices }
    }

    fn add(&mut self, other: Self) {
        self.value += other.value;
        self.policy += other.policy;
        self.positions += other.positions;
        self.choices += other.choices;
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.value / f64::from(self.positions.max(1));
        let policy = self.policy / f64::from(self.choices.max(1));
        write!(f, "{value:.4} value, {policy:.4} policy, on {} positions", self.positions)
    }
}

/// The games to learn from, and those held out. Positions of one game are too alike to part.
pub fn split(games: &[Game]) -> [Vec<&Game>; 2] {
    let mut sets = [Vec::new(), Vec::new()];
    for (index, game) in games.iter().enumerate() {
        sets[usize::from(index % HOLD_OUT == 0)].push(game);
    }
    sets
}

/// Positions of some games.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    pub games: &'a [&'a Game],
    /// Takes one position in [`Sample::PHASES`], so that a batch spans more games; or all.
    pub phase: Option<usize>,
}

impl Sample<'_> {
    /// Odd, so that each phase holds both colours.
    pub const PHASES: usize = 5;

    /// The sum of what `judge` makes of each example.
    pub fn sum(self, mut judge: impl FnMut(&Example) -> Losses) -> Losses {
        let mut losses = Losses::default();
        self.games.iter().for_each(|game| self.replay(game, |example| losses.add(judge(example))));
        losses
    }

    fn replay(self, game: &Game, mut visit: impl FnMut(&Example)) {
        let mut board = Board::new(&Position::new(game.rule, game.size));
        let mut recent = [Spot::NONE; 2];
        for (ply, (&(point, score), target)) in game.moves.iter().zip(targets(game)).enumerate() {
            let played = Spot::of(point);
            if ply >= game.opening.into()
                && self.phase.is_none_or(|phase| ply % Self::PHASES == phase)
                && board.quick_win().is_none()
                && !board.has(!board.to_move(), Threat::Five)
            {
                let Stage { moves, is_defending, .. } = Stage::of(&board);
                let choice = (score > -PROVEN && moves.contains(played)).then_some((moves, played));
                visit(&Example {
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
}

/// Each position's target, for its side to move.
fn targets(game: &Game) -> Vec<f32> {
    let black_points = game.winner.map_or(0.5, |winner| [1.0, 0.0][winner]);
    let result = |ply: usize| if ply.is_multiple_of(2) { black_points } else { 1.0 - black_points };
    let mut targets = vec![0.0; game.moves.len()];
    let mut later = result(game.moves.len());
    for (ply, &(_, score)) in game.moves.iter().enumerate().rev() {
        let searched = sigmoid(f32::from(score) / SCORE_PER_LOGIT as f32);
        let is_proven = score.saturating_abs() > PROVEN;
        later = if is_proven { searched } else { searched + HINDSIGHT * (1.0 - later - searched) };
        targets[ply] = if is_proven { later } else { later + RESULT_SHARE * (result(ply) - later) };
    }
    targets
}
