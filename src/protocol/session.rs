//! The answering thread: it keeps the game and takes requests in order.

use std::io::Write;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::command::{Change, Command, Setup};
use super::game::{Field, Game};
use super::input::Request;
use super::interrupt::Interrupts;
use super::player::Player;
use super::reply::{Output, Reply};
use super::settings::Settings;
use super::turn::Turn;
use super::{swap2, yixin};
use crate::game::{Point, Size};

pub struct Session<'a, W> {
    output: Output<W>,
    player: Player,
    interrupts: &'a Interrupts,
    settings: Settings,
    game: Option<Game>,
    /// What `YXBLOCK` has taken from the engine's choice. It outlives each game, since
    /// Yixin-Board starts a new one for each position.
    excluded: Vec<Point>,
    last_move_at: Option<Instant>,
}

impl<'a, W: Write> Session<'a, W> {
    pub fn new(output: W, player: Player, interrupts: &'a Interrupts) -> Self {
        let (output, settings) = (Output::new(output), Settings::default());
        Self {
            output,
            player,
            interrupts,
            settings,
            game: None,
            excluded: Vec::new(),
            last_move_at: None,
        }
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
    fn answer(&mut self, request: Request) -> Result<Option<Reply>> {
        let Request { command, number, asked_at } = request;
        let reply = match command {
            Command::Start(size) => self.start(size),
            Command::Restart => {
                let size = self.game()?.size();
                self.start(size)
            }
            Command::Move(setup) => {
                let (game, excluded) = (self.set_up(&setup)?, self.excluded.clone());
                let lines = if let Setup::Analyse(lines) = setup { lines } else { 1 };
                self.think(number, asked_at, |turn| make_move(turn, game, lines, &excluded))?
            }
            Command::Swap2(stones) => {
                let size = self.game()?.size();
                self.think(number, asked_at, |turn| swap2::answer(turn, size, &stones))?
            }
            Command::Takeback(point) => {
                self.game()?.remove(point)?;
                Reply::Ok
            }
            Command::Play(point) => {
                self.game()?.place(point, Field::Own)?;
                Reply::Move(point)
            }
            Command::ShowFouls => {
                let mut game = self.game()?.clone();
                game.take_side_to_move();
                Reply::Fouls(yixin::fouls(&game.position(self.settings.rule())?))
            }
            Command::About => Reply::About,
            Command::Unknown(name) => Reply::Unknown(name),
            Command::Malformed(error) => return Err(error),
            Command::Change(change) => return self.change(change).map(|()| None),
        };
        Ok(Some(reply))
    }

    fn change(&mut self, change: Change) -> Result<()> {
        match change {
            Change::Info(info) => self.settings.apply(info),
            Change::SpeakYixin => {
                self.settings.is_yixin = true;
                yixin::capabilities().iter().for_each(|message| self.output.send(message));
            }
            Change::Board(stones) => {
                let game = self.game()?;
                *game = Game::with_stones(game.size(), &stones, "YXBOARD")?;
            }
            Change::Forget => self.player.engine().clear(),
            Change::Exclude(points) => {
                self.excluded.extend(points);
                self.excluded.sort();
                self.excluded.dedup();
            }
            Change::Restore(points) => self.excluded.retain(|point| !points.contains(point)),
            Change::RestoreAll => self.excluded.clear(),
        }
        Ok(())
    }

    fn game(&mut self) -> Result<&mut Game> {
        self.game.as_mut().context("there is no board yet: send START first")
    }

    fn start(&mut self, size: Size) -> Reply {
        let size_before = self.game.replace(Game::new(size)).map(|game| game.size());
        self.settings.clock.start_game();
        // A reused process must play as a new one would. But Yixin-Board sends `START` for each
        // position of one analysis, and has its own command to clear the tables.
        if !self.settings.is_yixin || size_before != Some(size) {
            self.player.engine().clear();
        }
        Reply::Ok
    }

    /// The game that `setup` describes. It replaces the present one only once it has its move.
    fn set_up(&mut self, setup: &Setup) -> Result<Game> {
        let mut game = self.game()?.clone();
        match setup {
            Setup::Begin => ensure!(game.is_empty(), "BEGIN needs an empty board: send RESTART"),
            Setup::Turn(point) => game.place(*point, Field::Opponent)?,
            Setup::Board(stones) => game = Game::with_stones(game.size(), stones, "BOARD")?,
            Setup::Analyse(_) => game.take_side_to_move(),
        }
        Ok(game)
    }

    /// Runs `decide` on the clock. It gives the reply, and the game after it.
    fn think(
        &mut self,
        number: u64,
        asked_at: Instant,
        decide: impl FnOnce(&mut Turn<W>) -> Result<(Reply, Game)>,
    ) -> Result<Reply> {
        self.settings.report_faults()?;
        // A request that waited behind another search still gets its whole time.
        let started = self.last_move_at.map_or(asked_at, |last| last.max(asked_at));
        let Self { output, player, settings, interrupts, .. } = self;
        let (reply, game) =
            decide(&mut Turn { output, player, settings, interrupts, number, started })?;
        self.game = Some(game);

        // Timed before the move is sent, for a manager may suspend us as soon as it has that.
        self.settings.clock.charge(started.elapsed());
        self.last_move_at = Some(Instant::now());
        Ok(reply)
    }
}

fn make_move(
    turn: &mut Turn<impl Write>,
    mut game: Game,
    lines: usize,
    excluded: &[Point],
) -> Result<(Reply, Game)> {
    let position = game.position(turn.rule())?;
    let point = turn.choose(&position, lines, excluded).context("the board is full")?;
    game.place(point, Field::Own)?;
    Ok((Reply::Move(point), game))
}
