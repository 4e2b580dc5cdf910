//! The guesses that steer the VCT solver. They change how soon it answers, never what it answers.

use super::graph::{Cost, Edge, Standing};
use super::{Run, Trail};
use crate::board::{Spot, SpotSet, Stage, Threat};
use crate::eval::{POLICY_PER_LOGIT, SCORE_PER_LOGIT, Situation};

/// How far past the runner-up's cost an attack is followed, so that the two do not take turns.
pub const PATIENCE: f32 = 1.5;
/// The least factor by which a visit that solves nothing raises a cost.
pub const LEAST_GROWTH: f32 = 1.1;
/// How many attacks a new node lists.
pub const FIRST_ATTACKS: usize = 8;
/// The most nodes for a VCF that is tried in passing.
pub const QUICK_VCF_NODES: u64 = 200;

/// The cost of a move whose first test found no VCF behind it.
const FIRST_DOUBT: Cost = 200.0;
/// How much that cost, and the nodes for the next test, grow with each further test.
const DOUBT_GROWTH: f32 = 4.0;

/// Every attack weighs this much, which favours short wins.
const LEAST_WEIGHT: f32 = 1.15;
/// An attack that is no four starts out this much dearer, since it has several answers.
const QUIET_FACTOR: f32 = 1.2;
/// What the attack that won in a like position gains in policy score.
const KILLER_BONUS: i32 = 350;

// Each of these is the power to which odds are raised to become a factor of a cost.

/// From the policy, for an attack's lasting weight.
const WEIGHT_POWER: f32 = 0.3;
/// From the policy, for an attack's first cost.
const ATTACK_POWER: f32 = 0.5;
/// From the policy, for a defence's first cost.
const DEFENCE_POWER: f32 = 0.35;
/// From the value, for the first cost of both.
const VALUE_POWER: f32 = 0.35;
/// The value is believed up to this many logits.
const SUREST_VALUE: f32 = 3.0;

/// `e` to the power of `exponent`, roughly, and the same on every platform.
fn exp(exponent: f32) -> f32 {
    const ONE: f32 = (1 << (f32::MANTISSA_DIGITS - 1)) as f32;
    let doublings = (exponent * std::f32::consts::LOG2_E).clamp(-20.0, 20.0);
    f32::from_bits(1f32.to_bits().wrapping_add_signed((doublings * ONE) as i32))
}

/// The cost of a move that has once more failed to show that it is a threat.
pub fn more_doubt(doubt: Cost) -> Cost {
    (DOUBT_GROWTH * doubt).max(FIRST_DOUBT)
}

/// The nodes that the next test of such a move may take.
pub fn nodes_to_settle(doubt: Cost) -> u64 {
    (doubt / FIRST_DOUBT * QUICK_VCF_NODES as f32) as u64
}

/// Attacks that won in like positions. A defender's useless fours repeat a whole proof, and
/// these find it again without a search.
pub struct Killers {
    /// By the last threat and the answer to it.
    by_exchange: Vec<Spot>,
    /// By the last threat alone.
    by_threat: Vec<Spot>,
}

impl Killers {
    const EXCHANGES: usize = 8191;

    pub fn new() -> Self {
        Self {
            by_exchange: vec![Spot::NONE; Self::EXCHANGES],
            by_threat: vec![Spot::NONE; Spot::SLOTS],
        }
    }

    fn exchange(trail: Trail) -> usize {
        (trail.threat.index() * Spot::SLOTS + trail.recent[0].index()) % Self::EXCHANGES
    }

    pub fn record(&mut self, trail: Trail, attack: Spot) {
        self.by_exchange[Self::exchange(trail)] = attack;
        self.by_threat[trail.threat.index()] = attack;
    }

    fn bonus(&self, trail: Trail) -> impl Fn(Spot) -> i32 + use<> {
        let (exact, loose) =
            (self.by_exchange[Self::exchange(trail)], self.by_threat[trail.threat.index()]);
        move |spot| (2 * i32::from(spot == exact) + i32::from(spot == loose)) * KILLER_BONUS / 2
    }
}

impl Run<'_, '_> {
    /// Edges for the `wanted` likeliest of `moves` outside `listed`, and one for all the rest.
    pub(super) fn rank_attacks(
        &mut self,
        stage: &Stage,
        listed: SpotSet,
        wanted: usize,
        trail: Trail,
    ) -> Vec<Edge> {
        let (bonus, cost) = (self.killers.bonus(trail), self.first_cost());
        let (mut ranked, best) = self.rank(stage, trail, bonus);
        ranked.retain(|&(_, spot)| !listed.contains(spot));
        let likeliest = (0..=wanted).map_while(|place| {
            let top = ranked.iter().fold(i32::MIN, |top, &(score, _)| top.max(score));
            let (score, spot) =
                ranked.swap_remove(ranked.iter().position(|&(score, _)| score == top)?);
            let (gap, is_four) = (
                logits(best - score),
                self.board.prospect(spot).threat(self.attacker) >= Threat::Four,
            );
            let cost = cost * exp(ATTACK_POWER * gap) * if is_four { 1.0 } else { QUIET_FACTOR };
            let spot = if place < wanted { spot } else { Spot::NONE };
            Some(Edge {
                spot,
                weight: LEAST_WEIGHT * exp(WEIGHT_POWER * gap),
                standing: Standing::open(cost),
            })
        });
        likeliest.collect()
    }

    pub(super) fn rank_defences(
        &mut self,
        stage: &Stage,
        trail: Trail,
    ) -> impl Iterator<Item = Edge> + use<> {
        let (cost, (ranked, best)) = (self.first_cost(), self.rank(stage, trail, |_| 0));
        ranked.into_iter().map(move |(score, spot)| {
            let cost = cost * exp(DEFENCE_POWER * logits(score - best));
            Edge { spot, weight: 1.0, standing: Standing::open(cost) }
        })
    }

    /// A new node is cheap where the evaluation favours the attacker.
    fn first_cost(&mut self) -> Cost {
        let us = self.board.to_move();
        if self.board.has(!us, Threat::Five) {
            return 1.0;
        }
        let logit = self.evaluator.value(self.board) as f32 / SCORE_PER_LOGIT as f32;
        exp(VALUE_POWER
            * (if us == self.attacker { -logit } else { logit }).clamp(-SUREST_VALUE, SUREST_VALUE))
    }

    /// The moves of `stage` with their policy scores, and the best of those.
    fn rank(
        &mut self,
        stage: &Stage,
        trail: Trail,
        bonus: impl Fn(Spot) -> i32,
    ) -> (Vec<(i32, Spot)>, i32) {
        let situation = Situation { recent: trail.recent, is_defending: stage.is_defending };
        let (mut ranked, mut best) = (Vec::with_capacity(Spot::SLOTS / 4), i32::MIN);
        self.board.cpu.run(
            #[inline(always)]
            || {
                self.evaluator.score_moves(
                    self.board,
                    situation,
                    stage.moves,
                    #[inline(always)]
                    |spot, score| {
                        ranked.push((score + bonus(spot), spot));
                        best = best.max(score + bonus(spot));
                    },
                );
            },
        );
        (ranked, best)
    }
}

fn logits(policy_score: i32) -> f32 {
    policy_score as f32 / POLICY_PER_LOGIT as f32
}
