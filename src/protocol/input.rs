//! The reading thread: it gathers blocks, stamps requests and passes on stops.

use std::io::BufRead;
use std::sync::mpsc::SyncSender;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};

use super::command::{Command, Line, Setup, parse_stone, split_word};
use super::game::Stone;
use super::interrupt::Interrupts;
use super::lines::Lines;
use crate::game::Size;

const MAX_BOARD_LINES: usize = Size::MAX_SIDE * Size::MAX_SIDE;
/// A longer wait for a line means that the manager was not yet timing a move.
const BURST_GAP: Duration = Duration::from_millis(20);
/// What the system spends on a launch before the program can look at a clock.
const LOADING_TIME: Duration = Duration::from_millis(10);

/// A command in the queue.
pub struct Request {
    pub command: Command,
    /// Its place in the input, as `Interrupts` knows it.
    pub number: u64,
    /// When the manager started its clock, as far as we can tell.
    pub asked_at: Instant,
}

/// The lines that an earlier command has announced.
enum Block {
    /// The stones of a `BOARD` so far, or its first fault.
    Board(Result<Vec<Stone>>),
    /// Any points and `DONE` of an extension that has been refused already.
    Refused,
}

pub struct Reader<'a> {
    queue: SyncSender<Request>,
    interrupts: &'a Interrupts,
    block: Option<Block>,
    next_number: u64,
    /// The launch, while input has come without a pause and no move has been asked for. The
    /// tournament judge sends such a burst, and charges start-up to the first move.
    burst_since: Option<Instant>,
    is_finished: bool,
}

impl<'a> Reader<'a> {
    pub fn new(queue: SyncSender<Request>, interrupts: &'a Interrupts, launch: Instant) -> Self {
        let burst_since = launch.checked_sub(LOADING_TIME).or(Some(launch));
        Self { queue, interrupts, block: None, next_number: 0, burst_since, is_finished: false }
    }

    /// Reads until `END`, the end of input or the end of the session, then closes the queue.
    pub fn read_all(mut self, input: impl BufRead) {
        let mut lines = Lines::new(input);
        while !self.is_finished {
            let waiting_since = Instant::now();
            let Some(line) = lines.next() else { break };
            if waiting_since.elapsed() > BURST_GAP {
                self.burst_since = None;
            }
            match line {
                Ok(text) => self.read(&text),
                Err(error) => self.refuse_line(error),
            }
        }
        self.abandon_block();
    }

    fn read(&mut self, text: &str) {
        log::debug!("> {}", text.escape_debug());
        if self.block.is_some() && text.eq_ignore_ascii_case("DONE") {
            return self.close_block();
        }
        let is_point = text.starts_with(|c: char| c.is_ascii_digit() || c == '-');
        if is_point && self.block.is_some() {
            return self.add_stone(parse_stone(text));
        }
        let line = Line::parse(text);
        match line {
            // These get no reply, so they can pass through a block.
            Line::Stop | Line::Ignored | Line::Command(Command::Info(_)) => {}
            // A manager that has lost its `DONE` can still start again or leave.
            Line::End | Line::Board | Line::Command(Command::Start(_) | Command::Restart) => {
                self.abandon_block();
            }
            _ if matches!(self.block, Some(Block::Board(_))) => {
                return self.add_stone(parse_stone(text));
            }
            _ => self.block = None,
        }
        self.obey(line, text);
    }

    fn obey(&mut self, line: Line, text: &str) {
        match line {
            Line::Command(command) => {
                if matches!(&command, Command::Info(info) if info.means_move_now()) {
                    self.interrupts.stop_below(self.next_number);
                }
                self.send(command);
            }
            Line::Board => {
                let stones = match split_word(text) {
                    (_, "") => Ok(Vec::new()),
                    _ => Err(anyhow!("BOARD takes its stones on the following lines")),
                };
                self.block = Some(Block::Board(stones));
            }
            Line::Extension(refusal) => {
                self.send(refusal);
                self.block = Some(Block::Refused);
            }
            Line::Stop => self.interrupts.stop_below(self.next_number),
            Line::End => {
                self.interrupts.end();
                self.is_finished = true;
            }
            Line::Ignored => {}
        }
    }

    fn refuse_line(&mut self, error: anyhow::Error) {
        match self.block {
            Some(Block::Board(_)) => self.add_stone(Err(error)),
            _ => self.send(Command::Malformed(error)),
        }
    }

    /// A fault waits for `DONE`, so that the whole block gets one answer.
    fn add_stone(&mut self, stone: Result<Stone>) {
        let Some(Block::Board(stones)) = &mut self.block else { return };
        if let Ok(so_far) = stones
            && let Err(fault) = push_stone(so_far, stone)
        {
            *stones = Err(fault);
        }
    }

    fn close_block(&mut self) {
        if let Some(Block::Board(stones)) = self.block.take() {
            let request_move = |stones: Vec<_>| Command::Move(Setup::Board(stones.into()));
            self.send(stones.map_or_else(Command::Malformed, request_move));
        }
    }

    fn abandon_block(&mut self) {
        if let Some(Block::Board(_)) = self.block.take() {
            self.send(Command::Malformed(anyhow!("BOARD ended without DONE")));
        }
    }

    fn send(&mut self, command: Command) {
        let read_at = Instant::now();
        let asked_at = match command {
            Command::Move(_) => self.burst_since.take().unwrap_or(read_at),
            _ => read_at,
        };
        let request = Request { command, number: self.next_number, asked_at };
        self.next_number += 1;
        self.is_finished |= self.queue.send(request).is_err();
    }
}

fn push_stone(stones: &mut Vec<Stone>, stone: Result<Stone>) -> Result<()> {
    ensure!(stones.len() < MAX_BOARD_LINES, "BOARD has more than {MAX_BOARD_LINES} lines");
    stones.push(stone.with_context(|| format!("BOARD line {}", stones.len() + 1))?);
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::io::{self, BufReader, Read};
    use std::sync::mpsc;
    use std::thread;

    use super::*;

    /// The requests for a move in `input`.
    fn move_requests(input: impl BufRead, stops: &Interrupts, launch: Instant) -> Vec<Request> {
        let (queue, requests) = mpsc::sync_channel(16);
        Reader::new(queue, stops, launch).read_all(input);
        requests.iter().filter(|request| matches!(request.command, Command::Move(_))).collect()
    }

    #[test]
    fn a_stop_reaches_the_requests_before_it_and_no_others() {
        for stop in ["STOP", "yxstop", "INFO timeout_turn 0"] {
            let script = format!("{stop}\nBEGIN\nTURN 1,1\n{stop}\nBOARD\n{stop}\nDONE\nBEGIN");
            let interrupts = Interrupts::default();
            let requests = move_requests(script.as_bytes(), &interrupts, Instant::now());
            let stopped: Vec<_> = requests.iter().map(|it| interrupts.stops(it.number)).collect();
            assert_eq!(stopped, [true, true, false, false], "{stop}");
        }
    }

    #[test]
    fn start_up_is_charged_to_the_first_move_of_a_burst() {
        let launch = Instant::now();
        let requests = move_requests(&b"BEGIN\nTURN 1,1"[..], &Interrupts::default(), launch);
        assert!(requests[0].asked_at < launch && requests[1].asked_at >= launch);
    }

    #[test]
    fn waiting_for_the_manager_is_not_charged() {
        struct Pause;
        impl Read for Pause {
            fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
                thread::sleep(2 * BURST_GAP);
                Ok(0)
            }
        }
        let input = BufReader::new(b"START 15\n".chain(Pause).chain(&b"BEGIN\n"[..]));
        let launch = Instant::now();
        let requests = move_requests(input, &Interrupts::default(), launch);
        assert!(requests[0].asked_at >= launch + 2 * BURST_GAP);
    }
}
