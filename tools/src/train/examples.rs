//! Turns games into the positions that the evaluation learns from.

use std::fmt;

use fukumi::Position;
use fukumi::internal::{Board, SCORE_PER_LOGIT, Situation, Spot, SpotSet, Stage, Swing, Threat};

use super::data::{Playout, Probe, Scored, WIN_SCORE};

/// How much of a value target is the game's result. The rest is the scores of the searches.
const RESULT_SHARE: f32 = 0.1;
/// How much of its target a position takes from the next one. Later searches saw further.
const HINDSIGHT: f32 = 0.85;
/// The same after a deep search, which the next ones rarely outdo.
const DEEP_HINDSIGHT: f32 = 0.6;
/// A move that scores this much below the best is wanted e times less.
const RIVAL_TEMPERATURE: f32 = 30.0;
/// A larger fall counts as this, so that one found loss does not outweigh many calm results.
const LARGEST_FALL: f32 = 500.0;
/// Scores beyond this are proofs.
const PROVEN: i16 = WIN_SCORE - 1000;
/// One game in this many is held out.
const HOLD_OUT: usize = 20;
/// One to hold out, and one to learn from.
pub const FEWEST_GAMES: usize = 2;

/// What the searches have found of a position.
struct Label<'a> {
    target: f32,
    best: Scored,
    rivals: &'a [Scored],
}

/// A position that the search would evaluate, with what the evaluation should say.
pub struct Example<'a> {
    pub board: &'a Board,
    /// The expected points of the side to move.
    pub target: f32,
    /// What its own search made of it.
    pub score: i16,
    pub situation: Situation,
    pub choice: Option<Choice>,
}

impl<'a> Example<'a> {
    /// `None` if there is a quick win or a four to block, since the search evaluates neither.
    fn of(
        board: &'a Board,
        recent: [Spot; 2],
        Label { target, best, rivals }: Label,
    ) -> Option<Self> {
        if board.quick_win().is_some() || board.has(!board.to_move(), Threat::Five) {
            return None;
        }
        let Stage { moves, is_defending, .. } = Stage::of(board);
        let (situation, choice) =
            (Situation { recent, is_defending }, Choice::of(moves, best, rivals));
        Some(Self { board, target, score: best.1, situation, choice })
    }

    /// The cross-entropy of a value of `logit`, and its gradient.
    pub fn value_loss(&self, logit: f32) -> (f32, f32) {
        let loss = logit.max(0.0) + (-logit.abs()).exp().ln_1p() - self.target * logit;
        (loss, sigmoid(logit) - self.target)
    }

    /// The loss of a fall with this `logarithm` from a value of `logit`, and its gradient. It is
    /// Poisson's, which is least at the mean.
    pub fn fall_loss(&self, logit: f32, logarithm: f32) -> (f32, f32) {
        let fall = logit * SCORE_PER_LOGIT as f32 - f32::from(self.score);
        let found = fall.clamp(0.0, LARGEST_FALL) / Swing::USUAL as f32;
        // Past the largest fall the loss goes on straight, so its gradient stays in bounds.
        let excess = (logarithm - (LARGEST_FALL / Swing::USUAL as f32).ln()).max(0.0);
        let expected = (logarithm - excess).exp();
        (expected * (1.0 + excess) - found * logarithm, expected - found)
    }
}

fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

fn expected_points(score: i16) -> f32 {
    sigmoid(f32::from(score) / SCORE_PER_LOGIT as f32)
}

/// The moves on offer, and how likely the policy should find the best of them.
pub struct Choice {
    pub moves: SpotSet,
    best: Vec<(Spot, f32)>,
}

impl Choice {
    /// `None` for a lost side, whose choice says little.
    fn of(moves: SpotSet, played: Scored, rivals: &[Scored]) -> Option<Self> {
        if played.1 <= -PROVEN || !moves.contains(Spot::of(played.0)) {
            return None;
        }
        let odds = |&(point, score): &Scored| {
            let shortfall = (f32::from(played.1) - f32::from(score)).max(0.0);
            (Spot::of(point), (-shortfall / RIVAL_TEMPERATURE).exp())
        };
        let mut best: Vec<_> = std::iter::once(&played).chain(rivals).map(odds).collect();
        best.retain(|&(spot, _)| moves.contains(spot));
        let total: f32 = best.iter().map(|(_, odds)| odds).sum();
        best.iter_mut().for_each(|(_, odds)| *odds /= total);
        Some(Self { moves, best })
    }

    /// The cross-entropy of the moves' `logits`. Each is replaced by its gradient.
    pub fn loss(&self, logits: &mut [(Spot, f32)]) -> f32 {
        // Odds far below this would be denormal, and slow.
        const LEAST_LOGIT: f32 = -30.0;
        let top = logits.iter().fold(f32::MIN, |top, &(_, logit)| top.max(logit));
        logits.iter_mut().for_each(|(_, logit)| *logit = (*logit - top).max(LEAST_LOGIT).exp());
        let (total, mut loss) = (logits.iter().map(|(_, odds)| odds).sum::<f32>(), 0.0);
        for (spot, chance) in logits {
            *chance /= total;
            if let Some((_, wanted)) = self.best.iter().find(|(best, _)| best == spot) {
                loss -= wanted * chance.ln();
                *chance -= wanted;
            }
        }
        loss
    }
}

/// Summed cross-entropies, in nats, and how many examples each sum holds.
#[derive(Clone, Copy, Default)]
pub struct Losses {
    pub value: f64,
    pub policy: f64,
    /// Not a cross-entropy, and zero for an evaluation that foretells no fall.
    pub fall: f64,
    positions: u32,
    choices: u32,
}

impl Losses {
    /// The losses on one example.
    pub fn of(value: f32, policy: Option<f32>) -> Self {
        let (choices, policy) = (policy.is_some().into(), policy.unwrap_or(0.0).into());
        Self { value: value.into(), policy, fall: 0.0, positions: 1, choices }
    }

    pub fn plus(mut self, other: Self) -> Self {
        self.value += other.value;
        self.policy += other.policy;
        self.fall += other.fall;
        self.positions += other.positions;
        self.choices += other.choices;
        self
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
pub fn split(games: &[Playout]) -> [Vec<&Playout>; 2] {
    let mut sets = [Vec::new(), Vec::new()];
    for (index, game) in games.iter().enumerate() {
        sets[usize::from(index % HOLD_OUT == 0)].push(game);
    }
    sets
}

/// Positions of some games.
#[derive(Clone, Copy)]
pub struct Sample<'a>(pub &'a [Slice<'a>]);

impl Sample<'_> {
    /// The sum of what `judge` makes of each example.
    pub fn sum(self, mut judge: impl FnMut(&Example) -> Losses) -> Losses {
        let mut losses = Losses::default();
        for slice in self.0 {
            slice.replay(|example| losses = losses.plus(judge(example)));
        }
        losses
    }
}

/// Positions of one game.
#[derive(Clone, Copy)]
pub struct Slice<'a> {
    pub game: &'a Playout,
    /// Takes one position in [`Slice::PHASES`], so that a batch spans more games; or all.
    pub phase: Option<usize>,
}

impl<'a> Slice<'a> {
    /// More would mix a batch better, but each slice has to replay its game.
    pub const PHASES: usize = 15;

    pub fn whole(game: &'a Playout) -> Self {
        Self { game, phase: None }
    }

    fn takes(self, index: usize) -> bool {
        self.phase.is_none_or(|phase| index % Self::PHASES == phase)
    }

    fn replay(self, mut visit: impl FnMut(&Example)) {
        let game = self.game;
        let mut board = Board::new(&Position::new(game.rule, game.size));
        let mut recent = [Spot::NONE; 2];
        let mut probes =
            game.probes.iter().enumerate().filter(|&(at, _)| self.takes(at)).peekable();
        for (ply, (&best, target)) in game.moves.iter().zip(targets(game)).enumerate() {
            while let Some((_, probe)) = probes.next_if(|(_, probe)| usize::from(probe.ply) == ply)
            {
                visit_probe(&mut board, recent, probe, &mut visit);
            }
            if ply >= game.opening.into() && self.takes(ply) {
                let rivals = game.deep_search(ply).map_or(&[][..], |search| &search.rivals);
                Example::of(&board, recent, Label { target, best, rivals }).inspect(&mut visit);
            }
            board.play(Spot::of(best.0));
            recent = [Spot::of(best.0), recent[0]];
        }
    }
}

/// No game went on from a probe, so its own search is all its target.
fn visit_probe(
    board: &mut Board,
    mut recent: [Spot; 2],
    probe: &Probe,
    visit: impl FnOnce(&Example),
) {
    for &point in &probe.line {
        board.play(Spot::of(point));
        recent = [Spot::of(point), recent[0]];
    }
    let label = Label { target: expected_points(probe.best.1), best: probe.best, rivals: &[] };
    Example::of(board, recent, label).inspect(visit);
    probe.line.iter().for_each(|_| board.undo());
}

/// Each position's target, for its side to move.
fn targets(game: &Playout) -> Vec<f32> {
    let black_points = game.winner.map_or(0.5, |winner| [1.0, 0.0][winner]);
    let result = |ply: usize| if ply.is_multiple_of(2) { black_points } else { 1.0 - black_points };
    let mut targets = vec![0.0; game.moves.len()];
    let mut later = result(game.moves.len());
    for (ply, &(_, score)) in game.moves.iter().enumerate().rev() {
        let searched = expected_points(score);
        let is_proven = score.saturating_abs() > PROVEN;
        let hindsight = if game.deep_search(ply).is_some() { DEEP_HINDSIGHT } else { HINDSIGHT };
        later = if is_proven { searched } else { searched + hindsight * (1.0 - later - searched) };
        targets[ply] = if is_proven { later } else { later + RESULT_SHARE * (result(ply) - later) };
    }
    targets
}

#[cfg(test)]
mod tests {
    use fukumi::{Point, Rule, Size};

    use super::*;

    #[test]
    fn rivals_share_the_policys_target_by_their_scores() {
        let points = [0, 1, 2, 3].map(|x| Point::new(x, 0));
        let rivals = [(points[1], 100 - RIVAL_TEMPERATURE as i16), (points[2], -WIN_SCORE)];
        let choice =
            Choice::of(points.map(Spot::of).into_iter().collect(), (points[0], 100), &rivals);
        let mut logits = points.map(|point| (Spot::of(point), 0.0));
        assert!((choice.unwrap().loss(&mut logits) - 4f32.ln()).abs() < 1e-5);
        for ((_, gradient), wanted) in logits.into_iter().zip([0.731, 0.269, 0.0, 0.0]) {
            assert!((gradient - (0.25 - wanted)).abs() < 1e-3, "{logits:?}");
        }
    }

    #[test]
    fn each_probe_is_seen_once_an_epoch_and_leaves_the_game_as_it_was() {
        let (rule, size) = (Rule::Freestyle, Size::square(15).unwrap());
        let point = |text: &str| text.parse::<Point>().unwrap();
        let probe = |ply, line: &[&str], score| Probe {
            ply,
            line: line.iter().copied().map(point).collect(),
            best: (point("g8"), score),
        };
        let moves = ["h8", "h9", "i9"].map(|text| (point(text), 0)).into();
        let probes = vec![probe(1, &["i9", "j9"], 200), probe(2, &["g7"], -200)];
        let game = Playout { rule, size, winner: None, opening: 1, moves, deep: vec![], probes };
        let mut seen = Vec::new();
        for phase in 0..Slice::PHASES {
            Sample(&[Slice { game: &game, phase: Some(phase) }]).sum(|example| {
                let percent = (100.0 * example.target).round();
                seen.push((example.board.key(), example.situation.recent[0].point(), percent));
                Losses::default()
            });
        }
        let wanted = [("h8i9j9", 73.0), ("h8", 50.0), ("h8h9g7", 27.0), ("h8h9", 50.0)];
        let wanted = wanted.map(|(moves, percent)| {
            let position = Position::parse(rule, size, moves).unwrap();
            (position.key(), *position.filled().last().unwrap(), percent)
        });
        assert_eq!(seen, wanted);
    }
}
