//! Plays one training game in process.

use fukumi::internal::Family;
use fukumi::{Engine, Limits, Position, Rule, Score, Size};
use rand::seq::IndexedRandom;

use super::data::{DeepSearch, ONE_SIDED, Playout, scored};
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
/// A game that fills this share of the board is drawn: the rest would teach little.
const DRAWN_PERCENT: usize = 60;
/// A win this near is played no further.
const OBVIOUS_WIN_PLIES: u32 = 5;
/// How many moves a deep search scores.
const DEEP_LINES: usize = 3;

/// A level opening in a random league, of `family` if one is given. It depends on `seed` and
/// `number`, and not on earlier openings.
pub fn random_opening(
    family: Option<Family>,
    engine: &mut Engine,
    nodes: u64,
    seed: u64,
    number: u64,
) -> Position {
    let mut leagues =
        Vec::from(LEAGUES.map(|(rule, side)| (rule, Size::square(side).expect("a league's size"))));
    leagues.retain(|&(rule, size)| family.is_none_or(|family| family == Family::of(rule, size)));
    let mut rng = level::rng(seed, number);
    let &(rule, size) = leagues.choose(&mut rng).expect("each family has a league");
    level::make(engine, rule, size, nodes, &mut rng)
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
        if game.winner.is_some() || game.moves.len() * 100 >= size.area() * DRAWN_PERCENT {
            break;
        }
        position.play(report.best_move()).expect("the search plays empty points");
    }
    game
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
