//! Training data: files of self-play games, with the search's score for each move.
//!
//! In the body of a [`Format`], a game is its rule's
//! protocol number, width, height, outcome (0 draw, 1 Black, 2 White) and opening length, a byte
//! each; a two-byte move count; and for each move x, y and a two-byte score. Numbers are
//! little-endian. Whole games are stored, so any later evaluation can take its features from them.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use fukumi::{Color, Point, Position, Rule, Size};

use fukumi::internal::Format;

use super::read_bytes;

pub const FORMAT: Format =
    Format { magic: b"FUKUMI-GAMES", version: 1, name: "a file of training games" };
pub const EXTENSION: &str = "games";
/// The score of a proven win, less one for each ply to the five.
pub const WIN_SCORE: i16 = 30_000;

/// One self-play game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub rule: Rule,
    pub size: Size,
    pub winner: Option<Color>,
    /// How many of the moves were given and not searched.
    pub opening: u8,
    /// Each move, with the score that its player's search gave it.
    pub moves: Vec<(Point, i16)>,
}

const WINNERS: [Option<Color>; 3] = [None, Some(Color::Black), Some(Color::White)];

pub fn encode_games(games: &[Game]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for game in games {
        let outcome = WINNERS.iter().position(|&winner| winner == game.winner).unwrap_or(0) as u8;
        let (width, height) = (game.size.width() as u8, game.size.height() as u8);
        bytes.extend([game.rule.number(), width, height, outcome, game.opening]);
        bytes.extend((game.moves.len() as u16).to_le_bytes());
        for (point, score) in &game.moves {
            bytes.extend([point.x, point.y]);
            bytes.extend(score.to_le_bytes());
        }
    }
    bytes
}

fn decode_games(mut rest: &[u8]) -> Result<Vec<Game>> {
    let mut games = Vec::new();
    while !rest.is_empty() {
        games.push(decode_game(&mut rest).with_context(|| format!("game {}", games.len() + 1))?);
    }
    Ok(games)
}

fn decode_game(rest: &mut &[u8]) -> Result<Game> {
    let [rule, width, height, outcome, opening] = take(rest)?;
    let (rule, size) = (rule.to_string().parse()?, Size::new(width.into(), height.into())?);
    let winner = *WINNERS.get(usize::from(outcome)).context("unknown outcome")?;
    let (mut position, mut moves) = (Position::new(rule, size), Vec::new());
    for _ in 0..u16::from_le_bytes(take(rest)?) {
        let [x, y] = take(rest)?;
        position.play(Point::new(x, y))?;
        moves.push((Point::new(x, y), i16::from_le_bytes(take(rest)?)));
    }
    Ok(Game { rule, size, winner, opening, moves })
}

fn take<const N: usize>(rest: &mut &[u8]) -> Result<[u8; N]> {
    let (taken, after) = rest.split_first_chunk().context("it is cut short")?;
    *rest = after;
    Ok(*taken)
}

/// The games of every data file in `folders`, in the order of the files' names.
pub fn read(folders: &[PathBuf]) -> Result<Vec<Game>> {
    let mut games = Vec::new();
    for folder in folders {
        let listing =
            fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
        let mut files: Vec<PathBuf> = listing.flatten().map(|entry| entry.path()).collect();
        files.retain(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
        if files.is_empty() {
            bail!("{} holds no .{EXTENSION} files", folder.display());
        }
        files.sort();
        for path in files {
            games.extend(
                read_bytes(&path)
                    .and_then(|bytes| decode_games(FORMAT.open(&bytes)?))
                    .with_context(|| format!("cannot read {}", path.display()))?,
            );
        }
    }
    Ok(games)
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &[u8] =
        b"FUKUMI-GAMES\x01\x04\x0f\x0e\x02\x01\x02\x00\x07\x07\0\0\x08\x09\xfe\xff";

    fn game() -> Game {
        let (size, moves) =
            (Size::new(15, 14).unwrap(), vec![(Point::new(7, 7), 0), (Point::new(8, 9), -2)]);
        Game { rule: Rule::Renju, size, winner: Some(Color::White), opening: 1, moves }
    }

    #[test]
    fn version_1_keeps_its_layout() {
        let file = [VERSION_1, &crc32fast::hash(VERSION_1).to_le_bytes()].concat();
        assert_eq!(FORMAT.seal(&encode_games(&[game()])), file);
        assert_eq!(decode_games(&encode_games(&[game()])).unwrap(), [game()]);
    }
}
