//! Plays one game and judges it with the plain referee.

use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, anyhow};
use fukumi::Position;
use fukumi::internal::referee::Verdict;

use super::player::Player;
use super::record::{Forfeit, Reason, Record};
use super::settings::{Settings, Side, Sides};
use crate::openings;

/// Checks that both engines start, and accept the board and their settings.
pub fn check_engines(settings: &Settings, stop: &AtomicBool) -> Result<()> {
    let position = Position::new(settings.rule, settings.size()?);
    for side in Side::BOTH {
        let mut player = launch(settings, side, stop)?;
        let complaint = match player.greet(&position) {
            Ok(()) => player.dismiss(),
            Err(forfeit) => Some(forfeit.detail),
        };
        if let Some(complaint) = complaint {
            return Err(anyhow!(complaint).context(cannot_start(settings, side)));
        }
    }
    Ok(())
}

/// Plays game `number` from `opening`. A is Black in the odd games. The record means nothing if
/// `stop` was set meanwhile.
pub fn play(
    settings: &Settings,
    number: u64,
    opening: &Position,
    stop: &AtomicBool,
) -> Result<Record> {
    let mut game = Game {
        players: Sides::try_new(|side| launch(settings, side, stop))?,
        position: opening.clone(),
        record: Record {
            number,
            black: if number.is_multiple_of(2) { Side::B } else { Side::A },
            winner: None,
            forfeit: None,
            opening: opening.filled().to_vec(),
            moves: Vec::new(),
            microseconds: Vec::new(),
        },
    };
    (game.record.winner, game.record.forfeit) = match game.play_out(settings.draw_after) {
        Ok(winner) => (winner, None),
        Err((loser, forfeit)) => (Some(!loser), Some(forfeit)),
    };
    for player in game.players.into_array() {
        player.dismiss();
    }
    Ok(game.record)
}

fn launch<'a>(settings: &'a Settings, side: Side, stop: &'a AtomicBool) -> Result<Player<'a>> {
    Player::launch(&settings.engines[side], stop).with_context(|| cannot_start(settings, side))
}

fn cannot_start(settings: &Settings, side: Side) -> String {
    format!("cannot start engine {side} ({})", settings.engines[side].command)
}

struct Game<'a> {
    players: Sides<Player<'a>>,
    position: Position,
    record: Record,
}

impl Game<'_> {
    /// The side that makes five, if one does, or else who forfeits and how.
    fn play_out(&mut self, draw_after: usize) -> Result<Option<Side>, (Side, Forfeit)> {
        for side in [self.record.black, !self.record.black] {
            self.players[side].greet(&self.position).map_err(|forfeit| (side, forfeit))?;
        }
        loop {
            let side = self.record.side(self.position.to_move());
            if self.move_wins(side).map_err(|forfeit| (side, forfeit))? {
                return Ok(Some(side));
            }
            if self.position.filled().len() >= draw_after {
                return Ok(None);
            }
        }
    }

    fn move_wins(&mut self, side: Side) -> Result<bool, Forfeit> {
        let (point, time) = self.players[side].choose(&self.position)?;
        let verdict = openings::file::play(&mut self.position, point)
            .map_err(|error| Reason::IllegalMove.with(error))?;
        self.record.moves.push(point);
        self.record.microseconds.push(time.as_micros() as u64);
        match verdict {
            Verdict::Foul(foul) => Err(Reason::Foul.with(format!("{foul} at {point}"))),
            verdict => Ok(verdict == Verdict::Wins),
        }
    }
}
