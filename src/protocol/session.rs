//! The answering thread: it keeps the game and takes requests in order.

use std::io::Write;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::command::{Command, Setup};
use super::game::{Field, Game};
use super::input::Request;
use super::interrupt::Interrupts;
use super::player::Player;
use super::reply::{Output, Reply};
use super::settings::Settings;
use crate::game::{Point, Size};

pub struct Session<'a, W> {
    output: Output<W>,
    player: Player,
    interrupts: &'a Interrupts,
    settings: Settings,
    game: Option<Game>,
    last_move_at: Option<Instant>,
}

impl<'a, W: Write> Session<'a, W> {
    pub fn new(output: W, player: Player, interrupts: &'a Interrupts) -> Self {
        let (output, settings) = (Output::new(output), Settings::default());
        Self { output, player, interrupts, settings, game: None, last_move_at: None }
    }

    /// Answers until the requests end or the manager stops listening.
    pub fn answer_all(&mut self, requests: impl IntoIterator<Item = Request>) {
        for request in requests {
            if let Some(reply) = self.answer(request).transpose() {
                self.output.send(&reply.unwrap_or_else(Reply::Error));
            }
            if self.output.is_closed() {
                break;
            }
        }
    }

    /// The reply, if the command has one. An error leaves the game as it was.
    fn answer(&mut self, request: Request) -> Result<Option<Reply<'static>>> {
        let reply = match request.command {
            Command::Start(size) => self.start(size),
            Command::Restart => {
                let size = self.game()?.size();
                self.start(size)
            }
            Command::Move(setup) => {
                let game = self.set_up(&setup)?;
                Reply::Move(self.make_move(game, request.number, request.asked_at)?)
            }
            Command::Takeback(point) => {
                self.game()?.remove(point)?;
                Reply::Ok
            }
            Command::Play(point) => {
                self.game()?.place(point, Field::Own)?;
                Reply::Move(point)
            }
            Command::Info(info) => {
                self.settings.apply(info);
                return Ok(None);
            }
            Command::About => Reply::About,
            Command::Unknown(name) => Reply::Unknown(name),
            Command::Malformed(error) => return Err(error),
        };
        Ok(Some(reply))
    }

    fn game(&mut self) -> Result<&mut Game> {
        self.game.as_mut().context("there is no board yet: send START first")
    }

    fn start(&mut self, size: Size) -> Reply<'static> {
        self.game = Some(Game::new(size));
        self.settings.clock.start_game();
        // A reused process must play as a new one would.
        self.player.engine().clear();
        Reply::Ok
    }

    /// The game that `setup` describes. It replaces the present one only once it has its move.
    fn set_up(&mut self, setup: &Setup) -> Result<Game> {
        let mut game = self.game()?.clone();
        match setup {
            Setup::Begin => ensure!(game.is_empty(), "BEGIN needs an empty board: send RESTART"),
            Setup::Turn(point) => game.place(*point, Field::Opponent)?,
            Setup::Board(stones) => game = Game::with_stones(game.size(), stones)?,
        }
        Ok(game)
    }

    fn make_move(&mut self, mut game: Game, number: u64, asked_at: Instant) -> Result<Point> {
        self.settings.report_faults()?;
        // A request that waited behind another search still gets its whole time.
        let started = self.last_move_at.map_or(asked_at, |last| last.max(asked_at));
        let position = game.position(self.settings.rule())?;
        self.player.engine().set_memory(self.settings.table_memory());
        let limits = self.settings.limits(&position, started.elapsed());
        log::debug!("{} to move in {}, {limits:?}", position.to_move(), position.rule());

        let stop = || self.interrupts.stops(number);
        let tell = |reply: &Reply| {
            self.output.send(reply);
            if self.output.is_closed() {
                self.interrupts.end();
            }
        };
        let point = self.player.choose(&position, &limits, stop, tell);
        let point = point.context("the board is full")?;
        game.place(point, Field::Own)?;
        self.game = Some(game);

        // Timed before the move is sent, for a manager may suspend us as soon as it has that.
        self.settings.clock.charge(started.elapsed());
        self.last_move_at = Some(Instant::now());
        Ok(point)
    }
}
