//! What a line of input means.

use anyhow::{Context, Error, Result, bail, ensure};

use super::game::{Field, Stone};
use super::reply::quote;
use super::settings::Info;
use crate::game::{Point, Size};

/// Something for the session to do, in its turn.
#[derive(Debug)]
pub enum Command {
    /// `START` or `RECTSTART`.
    Start(Size),
    Restart,
    /// `BEGIN`, `TURN` or `BOARD`.
    Move(Setup),
    Takeback(Point),
    Play(Point),
    Info(Info),
    About,
    /// A line that starts with this word, which names no command.
    Unknown(String),
    /// A known command that cannot be read.
    Malformed(Error),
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
}

/// A line outside a block.
#[derive(Debug)]
pub enum Line {
    Command(Command),
    /// `BOARD`, which opens a block.
    Board,
    /// An extension that we lack, and that may be followed by points and `DONE`.
    Extension(Command),
    Stop,
    End,
    /// An `INFO` key that means nothing to us.
    Ignored,
}

impl Line {
    pub fn parse(text: &str) -> Self {
        Self::try_parse(text).unwrap_or_else(|error| Self::Command(Command::Malformed(error)))
    }

    fn try_parse(text: &str) -> Result<Self> {
        let (word, arguments) = split_word(text);
        let name = word.to_ascii_uppercase();
        let command = match name.as_str() {
            "BEGIN" | "RESTART" | "ABOUT" if !arguments.is_empty() => {
                bail!("{name} takes no argument, but got {}", quote(arguments))
            }
            "START" => {
                let [side] = numbers(arguments, "a board size")?;
                Command::Start(Size::square(side)?)
            }
            "RECTSTART" => {
                let [width, height] = numbers(arguments, "width,height")?;
                Command::Start(Size::new(width, height)?)
            }
            "RESTART" => Command::Restart,
            "BEGIN" => Command::Move(Setup::Begin),
            "TURN" => Command::Move(Setup::Turn(parse_point(arguments)?)),
            "TAKEBACK" => Command::Takeback(parse_point(arguments)?),
            "PLAY" => Command::Play(parse_point(arguments)?),
            "ABOUT" => Command::About,
            "INFO" => {
                let (key, value) = split_word(arguments);
                let info = Info::parse(key, value).map(Command::Info);
                return Ok(info.map_or(Self::Ignored, Self::Command));
            }
            "BOARD" => return Ok(Self::Board),
            "STOP" | "YXSTOP" => return Ok(Self::Stop),
            "END" => return Ok(Self::End),
            _ if name == "SWAP2BOARD" || name.starts_with("YX") => {
                return Ok(Self::Extension(Command::Unknown(quote(word))));
            }
            _ => Command::Unknown(quote(word)),
        };
        Ok(Self::Command(command))
    }
}

/// The first word of a trimmed line, and the rest.
pub fn split_word(text: &str) -> (&str, &str) {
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

fn parse_point(text: &str) -> Result<Point> {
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
