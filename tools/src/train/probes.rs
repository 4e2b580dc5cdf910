//! Labels positions from inside a search. Most of those follow a poor move, which no game holds.

use fukumi::internal::{Sampler, search_worth, swap_sampler};
use fukumi::{Engine, Limits, Point, Position, Report, Score};

use super::data::{self, ONE_SIDED, Probe};

/// One in this many of the positions that a search evaluates is probed.
const EVALUATIONS_PER_PROBE: u32 = 150;
/// A game that is this level, with so many stones, is most likely a dead draw.
const DEAD_SCORE: i32 = 30;
const DEAD_STONES: usize = 60;

/// Searches `position`, and then a sample of what that evaluated with `probe_nodes` each.
pub fn search(
    engine: &mut Engine,
    position: &Position,
    limits: &Limits,
    probe_nodes: Option<u64>,
) -> Option<(Report, Vec<Probe>)> {
    let sampler = probe_nodes.map(|_| Sampler::one_in(EVALUATIONS_PER_PROBE));
    swap_sampler(engine, sampler.unwrap_or_default());
    let report = engine.search(position, limits, || false, |_| {});
    let lines = swap_sampler(engine, Sampler::default()).lines;
    let (report, mut probes) = (report?, Vec::new());
    if let Some(nodes) = probe_nodes.filter(|_| is_instructive(position, report.score)) {
        probes.extend(lines.into_iter().filter_map(|line| probe(engine, position, line, nodes)));
    }
    Some((report, probes))
}

fn is_instructive(position: &Position, score: Score) -> bool {
    let least = if position.filled().len() > DEAD_STONES { DEAD_SCORE } else { 0 };
    matches!(score, Score::Estimate(value) if (least..ONE_SIDED.into()).contains(&value.abs()))
}

fn probe(engine: &mut Engine, root: &Position, line: Vec<Point>, nodes: u64) -> Option<Probe> {
    let mut position = root.clone();
    line.iter().for_each(|&point| position.play(point).expect("a search plays empty points"));
    let best = data::scored(&search_worth(engine, &position, nodes)?);
    Some(Probe { ply: root.filled().len() as u16, line, best })
}

#[cfg(test)]
mod tests {
    use fukumi::{Rule, Size};

    use super::*;

    fn probes(moves: &str, probe_nodes: Option<u64>) -> (Position, Vec<Probe>) {
        let position = Position::parse(Rule::Freestyle, Size::square(15).unwrap(), moves).unwrap();
        let mut limits = Limits::default();
        limits.nodes = Some(20_000);
        let (_, probes) = search(&mut Engine::new(), &position, &limits, probe_nodes).unwrap();
        (position, probes)
    }

    #[test]
    fn an_open_game_is_probed_if_asked_and_a_won_one_never() {
        let (position, found) = probes("c3d4e3f6", Some(100));
        assert!(found.len() >= 10, "{found:?}");
        for Probe { ply, line, best } in found {
            let mut position = position.clone();
            line.iter().for_each(|&point| position.play(point).unwrap());
            assert!(ply == 4 && !line.is_empty() && position.is_legal(best.0));
        }
        assert_eq!(probes("c3d4e3f6", None).1, []);
        assert_eq!(probes("h8a1i8a15h9o1", Some(100)).1, []);
    }
}
