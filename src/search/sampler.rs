//! Picks out some of the positions that a search evaluates, for the trainer to learn from.

use crate::board::Spot;
use crate::game::Point;

/// Takes positions by their keys, so the choice needs no random numbers and leaves the search as
/// it was. By default it takes none.
#[derive(Default)]
pub struct Sampler {
    /// Keys whose low half is below this are taken.
    ceiling: u64,
    /// The moves from the root to each position taken.
    pub lines: Vec<Vec<Point>>,
}

impl Sampler {
    /// Takes about one position in `count`, which is not zero.
    pub fn one_in(count: u32) -> Self {
        Self { ceiling: (1 << u32::BITS) / u64::from(count), lines: Vec::new() }
    }

    /// Hears of the position with `key`, which `line` leads to.
    #[inline(always)]
    pub(super) fn offer(&mut self, key: u64, line: &[Spot]) {
        if u64::from(key as u32) < self.ceiling {
            self.take(line);
        }
    }

    #[cold]
    fn take(&mut self, line: &[Spot]) {
        self.lines.push(line.iter().map(|spot| spot.point()).collect());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Position, Rule, Size};
    use crate::search::{Engine, Limits, swap_sampler};

    #[test]
    fn a_sample_is_its_share_of_the_evaluated_positions_and_changes_no_search() {
        let root = Position::parse(Rule::Renju, Size::square(15).unwrap(), "c3d4e3f6").unwrap();
        let limits = Limits { nodes: Some(5000), ..Limits::default() };
        let samplers = [Sampler::default(), Sampler::one_in(1), Sampler::one_in(10)];
        let [none, all, tenth] = samplers.map(|sampler| {
            let mut engine = Engine::new();
            swap_sampler(&mut engine, sampler);
            let report = engine.search(&root, &limits, || false, |_| {}).unwrap();
            ((report.line, report.score), swap_sampler(&mut engine, Sampler::default()).lines)
        });
        assert!(none.0 == all.0 && none.0 == tenth.0);
        assert!(none.1.is_empty() && all.1.len() > 1000, "{}", all.1.len());
        assert!((7..14).contains(&(all.1.len() / tenth.1.len())), "{}", tenth.1.len());
        for line in &all.1 {
            let mut position = root.clone();
            line.iter().for_each(|&point| position.play(point).unwrap());
            assert_eq!(tenth.1.contains(line), position.key() as u32 <= u32::MAX / 10);
        }
    }
}
