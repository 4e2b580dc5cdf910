//! The thinking for one request: its limits, its interruptions and its progress messages.

use std::io::Write;
use std::time::Instant;

use super::interrupt::Interrupts;
use super::player::{self, Player};
use super::reply::{Output, Reply};
use super::settings::Settings;
use super::yixin;
use crate::game::{Point, Position, Rule, referee};
use crate::search::{Limits, Report};

pub struct Turn<'a, W> {
    pub output: &'a mut Output<W>,
    pub player: &'a mut Player,
    pub settings: &'a Settings,
    pub interrupts: &'a Interrupts,
    /// The request's place in the input.
    pub number: u64,
    /// When the manager started its clock.
    pub started: Instant,
}

impl<W: Write> Turn<'_, W> {
    pub fn rule(&self) -> Rule {
        self.settings.rule()
    }

    /// What is left of the turn for a search of `position`.
    pub fn limits(&self, position: &Position) -> Limits {
        self.settings.limits(position, self.started.elapsed())
    }

    /// The best move outside `excluded`, after a search for `lines`. A full board has none.
    pub fn choose(
        &mut self,
        position: &Position,
        lines: usize,
        excluded: &[Point],
    ) -> Option<Point> {
        let is_open = |point| !excluded.contains(&point) && referee::is_legal(position, point);
        // Yixin-Board waits for a move whatever else it is told.
        let excluded = if excluded.is_empty() || position.empty_points().any(is_open) {
            excluded
        } else {
            self.output.send(&Reply::message("every legal move is blocked, so none is left out"));
            &[]
        };
        let limits = Limits { lines, excluded: excluded.to_vec(), ..self.limits(position) };
        let best = self.search(position, &limits).first().map(Report::best_move);
        best.or_else(|| player::plain_move(position, excluded))
    }

    /// The latest report on each line, best first. There is none if no move was found.
    pub fn search(&mut self, position: &Position, limits: &Limits) -> Vec<Report> {
        log::debug!("{} to move in {}, {limits:?}", position.to_move(), position.rule());
        let Self { output, player, settings, interrupts, number, .. } = self;
        let progress = |report: &Report| {
            if settings.shows_detail {
                yixin::realtime(report).iter().for_each(|message| output.send(message));
            }
            let mut report = report.clone();
            if settings.is_yixin {
                yixin::relabel(&mut report.line, position.size());
            }
            output.send(&Reply::Progress { report, shows_rank: limits.lines > 1 });
            if output.is_closed() {
                interrupts.end();
            }
        };
        player.engine().set_memory(settings.table_memory());
        let outcome = player.search(position, limits, || interrupts.stops(*number), progress);
        if outcome.has_failed {
            output.send(&Reply::message("the search failed; the log has the cause"));
        }
        outcome.lines
    }
}
