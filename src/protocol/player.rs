//! The engine behind a safety net: whatever the search does, a move comes out.

use std::panic::{self, AssertUnwindSafe};

use super::reply::Reply;
use crate::game::referee::{self, Verdict};
use crate::game::{Point, Position};
use crate::search::{Engine, Limits, Report};

/// `Engine::search`, or a faulty stand-in under test.
pub type Search = fn(
    &mut Engine,
    &Position,
    &Limits,
    &dyn Fn() -> bool,
    &mut dyn FnMut(&Report),
) -> Option<Report>;

pub struct Player {
    engine: Engine,
    search: Search,
}

impl Player {
    pub fn new() -> Self {
        Self::with_search(|engine, position, limits, stop, progress| {
            engine.search(position, limits, stop, progress)
        })
    }

    pub fn with_search(search: Search) -> Self {
        Self { engine: Engine::new(), search }
    }

    pub fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    /// The move to play, or `None` on a full board. `tell` hears how the search goes.
    pub fn choose(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: impl Fn() -> bool,
        mut tell: impl FnMut(&Reply),
    ) -> Option<Point> {
        let mut latest: Option<Report> = None;
        let mut progress = |report: &Report| {
            if latest.as_ref() != Some(report) {
                tell(&Reply::Progress(report));
                latest = Some(report.clone());
            }
        };
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
            let last = (self.search)(&mut self.engine, position, limits, &stop, &mut progress);
            last.inspect(progress);
        }));
        let found = latest.as_ref().and_then(|report| report.line.first().copied());
        let legal = found.filter(|&point| referee::is_legal(position, point));
        if outcome.is_err() || legal != found {
            tell(&Reply::Message("the search failed; the log has the cause"));
            log::error!("the search failed at {found:?} in\n{position}");
            // Its tables may be half written.
            self.engine = Engine::new();
        }
        legal.or_else(|| plain_move(position))
    }
}

/// A five, else a block of one, else the most central point. It is a foul only if every empty
/// point is one, since the protocol has no pass.
fn plain_move(position: &Position) -> Option<Point> {
    let (own, center) = (position.to_move(), position.size().center());
    position.empty_points().min_by_key(|&point| {
        let verdict = referee::judge(position, point, own);
        let is_foul = matches!(verdict, Verdict::Foul(_));
        let blocks = referee::judge(position, point, !own) == Verdict::Wins;
        let distance = point.x.abs_diff(center.x).max(point.y.abs_diff(center.y));
        (is_foul, verdict != Verdict::Wins, !blocks, distance)
    })
}
