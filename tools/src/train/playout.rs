//! Plays one training game in process.

use std::ops::RangeInclusive;

use fukumi::internal::Family;
use fukumi::{Engine, Limits, Position, Rule, Score, Size};
use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::data::{DeepSearch, ONE_SIDED, Playout, Scored, scored};
use super::probes;
use crate::common::openings::level;

/// The games to choose from, as often as each is listed.
const LEAGUES: [(Rule, usize); 12] = [
    (Rule::Freestyle, 15),
    (Rule::Freestyle, 15),
    (Rule::Freestyle, 15),
    (Rule::Freestyle, 20),
    (Rule::Freestyle, 20),
    (Rule::Standard, 15),
    (Rule::Standard, 15),
    (Rule::Renju, 15),
    (Rule::Renju, 15),
    (Rule::Renju, 15),
    (Rule::Caro, 15),
    (Rule::CaroOverline, 15),
];
/// One game in this many has any rule and size of its family. A network misjudges a rule that it
/// has not seen, and a size too, since it sums over the empty points.
const ANY_GAME_ODDS: u32 = 8;
/// Smaller boards are left out, since they are seldom played.
const SIDES: RangeInclusive<usize> = 10..=Size::MAX_SIDE;
/// A game that fills this share of the board is drawn: the rest would teach little.
const DRAWN_PERCENT: usize = 60;
/// So is one of this many stones, if its last [`CALM_PLIES`] scores are no further than
/// [`CALM_SCORE`] from level.
const CALM_STONES: usize = 70;
const CALM_PLIES: usize = 12;
const CALM_SCORE: i16 = 40;
/// A win this near is played no further.
const OBVIOUS_WIN_PLIES: u32 = 5;
/// How many moves a deep search scores.
const DEEP_LINES: usize = 3;

/// A level opening in a random game, of `family` if one is given. It depends on `seed` and
/// `number`, and not on earlier openings.
pub fn random_opening(
    family: Option<Family>,
    engine: &mut Engine,
    nodes: u64,
    seed: u64,
    number: u64,
) -> Position {
    let mut rng = level::rng(seed, number);
    let (rule, size) = random_game(family, &mut rng);
    level::make(engine, rule, size, nodes, &mut rng)
}

fn random_game(family: Option<Family>, rng: &mut impl Rng) -> (Rule, Size) {
    let square = |side| Size::square(side).expect("the side of a board");
    let mut leagues = Vec::from(LEAGUES.map(|(rule, side)| (rule, square(side))));
    leagues.retain(|&(rule, size)| family.is_none_or(|family| family == Family::of(rule, size)));
    let &league @ (rule, size) = leagues.choose(rng).expect("each family has a league");
    if !rng.random_ratio(1, ANY_GAME_ODDS) {
        return league;
    }
    let family = Family::of(rule, size);
    let games = Rule::ALL.iter().flat_map(|&rule| SIDES.map(move |side| (rule, square(side))));
    games.filter(|&(rule, size)| Family::of(rule, size) == family).choose(rng).unwrap_or(league)
}

/// Plays on from `position`, with `engines` taking turns at `nodes` a move. Before each move,
/// `deep_nodes` may ask for a deep search. With `probe_nodes`, each search is probed.
pub fn play(
    engines: &mut [&mut Engine],
    mut position: Position,
    nodes: u64,
    mut deep_nodes: impl FnMut() -> Option<u64>,
    probe_nodes: Option<u64>,
) -> Playout {
    let (rule, size) = (position.rule(), position.size());
    let moves: Vec<_> = position.filled().iter().map(|&point| (point, 0)).collect();
    let opening = moves.len() as u8;
    let (deep, probes) = (Vec::new(), Vec::new());
    let mut game = Playout { rule, size, winner: None, opening, moves, deep, probes };
    for turn in (0..engines.len()).cycle() {
        let (engine, mut limits) = (&mut *engines[turn], Limits::default());
        limits.nodes = Some(nodes);
        let searched = probes::search(engine, &position, &limits, probe_nodes);
        let Some((mut report, probes)) = searched else { break };
        game.probes.extend(probes);
        // A forced move ends its search early, and the network is never asked about one.
        let is_open = report.nodes >= nodes && scored(&report).1.abs() < ONE_SIDED;
        if let Some(deep_nodes) = deep_nodes().filter(|_| is_open) {
            (limits.nodes, limits.lines) = (Some(deep_nodes), DEEP_LINES);
            let lines = engine.analyse(&position, &limits, || false, |_| {});
            let rivals = lines[1..].iter().map(scored).collect();
            game.deep.push(DeepSearch { ply: game.moves.len() as u16, rivals });
            report = lines[0].clone();
        }
        game.moves.push(scored(&report));
        if matches!(report.score, Score::Win(..=OBVIOUS_WIN_PLIES)) {
            game.winner = Some(position.to_move());
        }
        if game.winner.is_some() || is_dead_draw(&game.moves, size) {
            break;
        }
        position.play(report.best_move()).expect("the search plays empty points");
    }
    game
}

fn is_dead_draw(moves: &[Scored], size: Size) -> bool {
    let is_calm = moves.iter().rev().take(CALM_PLIES).all(|(_, score)| score.abs() <= CALM_SCORE);
    moves.len() * 100 >= size.area() * DRAWN_PERCENT || (moves.len() >= CALM_STONES && is_calm)
}

/// A game between two cleared `engines`, in which the first of them `starts` or does not.
pub fn duel(engines: [&mut Engine; 2], starts: bool, opening: Position, nodes: u64) -> Playout {
    let [first, second] = engines;
    let mut engines = if starts { [first, second] } else { [second, first] };
    engines.iter_mut().for_each(|engine| engine.clear());
    play(&mut engines, opening, nodes, || None, None)
}

/// The half points of whoever made the first searched move.
pub fn starter_half_points(game: &Playout) -> usize {
    game.winner.map_or(1, |winner| 2 * usize::from(winner as u8 == game.opening % 2))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use fukumi::Point;

    use super::*;

    #[test]
    fn a_family_plays_mostly_its_leagues_size_but_each_of_its_rules_on_each_other_too() {
        let families = [
            (Family::Small, 15, 2 * 8),
            (Family::Large, 20, 2 * 5),
            (Family::Renju, 15, 13),
            (Family::Caro, 15, 2 * 13),
        ];
        for (family, usual, kinds) in families {
            let rng = &mut level::rng(1, 0);
            let games = [(); 2000].map(|()| random_game(Some(family), rng));
            assert!(games.iter().all(|&(rule, size)| Family::of(rule, size) == family));
            let games = games.map(|(rule, size)| (rule.number(), size.width()));
            assert!((1700..1900).contains(&games.iter().filter(|game| game.1 == usual).count()));
            assert_eq!(BTreeSet::from(games).len(), kinds, "{family}");
        }
    }

    #[test]
    fn a_game_is_given_up_when_it_is_long_and_calm_or_the_board_is_filling() {
        let is_drawn = |stretches: &[(usize, i16)]| {
            let moves = |&(plies, score): &(usize, i16)| vec![(Point::new(0, 0), score); plies];
            let moves: Vec<_> = stretches.iter().flat_map(moves).collect();
            is_dead_draw(&moves, Size::square(15).unwrap())
        };
        assert!(is_drawn(&[(58, 300), (12, -40)]) && is_drawn(&[(135, 300)]));
        assert!(!is_drawn(&[(69, 0)]) && !is_drawn(&[(59, -41), (11, 0)]));
        assert!(!is_drawn(&[(134, 300)]));
    }
}
