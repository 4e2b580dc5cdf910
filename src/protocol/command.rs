//! What a line of input means.

use anyhow::{Context, Error, Result, bail, ensure};

use super::block::Block;
use super::game::{Field, Stone};
use super::reply::quote;
use super::settings::Info;
use super::yixin;
use crate::game::{Point, Size};

/// Something for the session to do, in its turn.
#[derive(Debug)]
pub enum Command {
    /// `START` or `RECTSTART`.
    Start(Size),
    Restart,
    /// `BEGIN`, `TURN`, `BOARD` or `YXNBEST`.
    Move(Setup),
    /// `SWAP2BOARD`, with the opening so far.
    Swap2(Box<[Point]>),
    Takeback(Point),
    Play(Point),
    /// `YXSHOWFORBID`.
    ShowFouls,
    About,
    Change(Change),
    /// A line whose first word names no command of ours, with what to say of that word.
    Unknown(String),
    /// A known command that cannot be read.
    Malformed(Error),
}

/// A command that gets no reply.
#[derive(Debug)]
pub enum Change {
    Info(Info),
    /// `YXSHOWINFO`, by which Yixin-Board makes itself known.
    SpeakYixin,
    /// `YXBOARD`: these stones replace the position.
    Board(Box<[Stone]>),
    /// `YXHASHCLEAR`.
    Forget,
    /// `YXBLOCK`: the engine is not to play these points.
    Exclude(Box<[Point]>),
    /// `YXBLOCKUNDO`.
    Restore(Box<[Point]>),
    /// `YXBLOCKRESET`.
    RestoreAll,
}

/// How a request for a move describes the position.
#[derive(Debug)]
pub enum Setup {
    /// The board is empty.
    Begin,
    /// The opponent has played here.
    Turn(Point),
    /// These stones replace the position.
    Board(Box<[Stone]>),
    /// The position stands. The engine takes the side to move, and reports this many lines.
    Analyse(usize),
}

/// A line outside a block.
#[derive(Debug)]
pub enum Line {
    Command(Command),
    /// A command that goes on until `DONE`.
    Open(Block),
    /// An extension that we lack, and the lines that may belong to it.
    Unsupported(Command, Remainder),
    Stop,
    End,
    /// An `INFO` key that means nothing to us.
    Ignored,
}

/// What follows the first line of an extension that we lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remainder {
    /// Nothing, or points and `DONE`.
    Points,
    /// One line, which may look like anything.
    Path,
}

impl Line {
    pub fn parse(text: &str) -> Self {
        Self::try_parse(text).unwrap_or_else(|error| Self::Command(Command::Malformed(error)))
    }

    fn try_parse(text: &str) -> Result<Self> {
        let (word, arguments) = split_word(text);
        let name = word.to_ascii_uppercase();
        if let Some(block) = Block::open(&name, arguments) {
            return Ok(Self::Open(block));
        }
        if let Some(command) = bare_command(&name) {
            ensure!(arguments.is_empty(), "{name} takes no argument, but got {}", quote(arguments));
            return Ok(Self::Command(command));
        }
        let command = match name.as_str() {
            "START" => Command::Start(parse_size(arguments)?),
            "RECTSTART" => {
                let [width, height] = numbers(arguments, "width,height")?;
                Command::Start(Size::new(width, height)?)
            }
            "TURN" => Command::Move(Setup::Turn(parse_point(arguments)?)),
            "TAKEBACK" => Command::Takeback(parse_point(arguments)?),
            "PLAY" => Command::Play(parse_point(arguments)?),
            "YXNBEST" => {
                let [lines] = numbers(arguments, "a count of lines")?;
                ensure!(lines > 0, "YXNBEST needs at least one line");
                Command::Move(Setup::Analyse(lines))
            }
            "INFO" => {
                let (key, value) = split_word(arguments);
                let info = Info::parse(key, value).map(Change::Info).map(Command::Change);
                return Ok(info.map_or(Self::Ignored, Self::Command));
            }
            "STOP" | "YXSTOP" => return Ok(Self::Stop),
            "END" => return Ok(Self::End),
            _ if name.starts_with("YX") => {
                let takes_path = yixin::TAKE_A_PATH.contains(&name.as_str());
                let remainder = if takes_path { Remainder::Path } else { Remainder::Points };
                // Yixin-Board shows the reply without its first word.
                let refusal = Command::Unknown(format!("{} is not supported", quote(word)));
                return Ok(Self::Unsupported(refusal, remainder));
            }
            _ => Command::Unknown(quote(word)),
        };
        Ok(Self::Command(command))
    }
}

/// The command called `name`, if it is one that takes no argument.
fn bare_command(name: &str) -> Option<Command> {
    Some(match name {
        "RESTART" => Command::Restart,
        "BEGIN" => Command::Move(Setup::Begin),
        "ABOUT" => Command::About,
        "YXSHOWINFO" => Command::Change(Change::SpeakYixin),
        "YXSHOWFORBID" => Command::ShowFouls,
        "YXHASHCLEAR" => Command::Change(Change::Forget),
        "YXBLOCKRESET" => Command::Change(Change::RestoreAll),
        _ => return None,
    })
}

/// One side, or Yixin-Board's columns and rows. Its points give the row first, as our `x`.
fn parse_size(text: &str) -> Result<Size> {
    if let Ok([columns, rows]) = numbers(text, "columns and rows") {
        return Ok(Size::new(rows, columns)?);
    }
    let [side] = numbers(text, "a board size")?;
    Ok(Size::square(side)?)
}

/// The first word of a trimmed line, and the rest.
fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// Reads the `x,y,field` line of a `BOARD` block.
pub fn parse_stone(text: &str) -> Result<Stone> {
    let [x, y, field] = numbers(text, "x,y,field")?;
    let field = match field {
        1 => Field::Own,
        2 => Field::Opponent,
        3 => Field::Dead,
        _ => bail!("field {field} is not 1 (own), 2 (opponent) or 3 (dead)"),
    };
    Ok(Stone { point: point_at(x, y)?, field })
}

pub fn parse_point(text: &str) -> Result<Point> {
    let [x, y] = numbers(text, "x,y")?;
    point_at(x, y)
}

fn point_at(x: usize, y: usize) -> Result<Point> {
    ensure!(x.max(y) < Size::MAX_SIDE, "{x},{y} is off the board");
    Ok(Point::new(x as u8, y as u8))
}

/// Exactly `N` numbers, with commas or else spaces between them.
fn numbers<const N: usize>(text: &str, form: &str) -> Result<[usize; N]> {
    let parse = |number: &str| number.trim().parse().ok();
    let numbers: Option<Vec<usize>> = if text.contains(',') {
        text.split(',').map(parse).collect()
    } else {
        text.split_whitespace().map(parse).collect()
    };
    numbers.and_then(|numbers| numbers.try_into().ok()).with_context(|| {
        format!("expected {form} in whole numbers from 0, but got {}", quote(text))
    })
}
