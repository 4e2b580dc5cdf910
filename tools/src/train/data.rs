//! Training data: files of self-play games, with the search's score for each move.
//!
//! docs/training.md gives the layout. Whole games are stored, so any later evaluation can take its
//! features from them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fukumi::internal::{Family, Format, take};
use fukumi::{Color, Point, Position, Report, Rule, Score, Size};

use super::files::read_bytes;

/// Version 2 adds the deep searches, and 3 the probes. A file has the first version that holds it.
const FORMAT: Format =
    Format { magic: b"FUKUMI-GAMES", version: 3, name: "a file of training games" };
pub const EXTENSION: &str = "games";
/// The score of a proven win, less one for each ply to the five.
pub const WIN_SCORE: i16 = 30_000;
/// A game that one side leads by this much is worth no further searches.
pub const ONE_SIDED: i16 = 700;

/// A move, with the score that its player's search gave it.
pub type Scored = (Point, i16);

pub fn scored(report: &Report) -> Scored {
    let score = match report.score {
        Score::Estimate(value) => value as i16,
        Score::Win(plies) => WIN_SCORE - plies as i16,
        Score::Loss(plies) => plies as i16 - WIN_SCORE,
    };
    (report.best_move(), score)
}

/// The record of one self-play game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Playout {
    pub rule: Rule,
    pub size: Size,
    pub winner: Option<Color>,
    /// How many of the moves were given and not searched.
    pub opening: u8,
    pub moves: Vec<Scored>,
    pub deep: Vec<DeepSearch>,
    /// In the order of their plies.
    pub probes: Vec<Probe>,
}

impl Playout {
    pub fn family(&self) -> Family {
        Family::of(self.rule, self.size)
    }

    pub fn deep_search(&self, ply: usize) -> Option<&DeepSearch> {
        self.deep.iter().find(|search| usize::from(search.ply) == ply)
    }

    fn least_version(&self) -> u8 {
        if self.probes.is_empty() { 1 + u8::from(!self.deep.is_empty()) } else { 3 }
    }
}

/// A move that was searched for longer than the others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeepSearch {
    pub ply: u16,
    /// The next best moves.
    pub rivals: Vec<Scored>,
}

/// A position from inside the search of a move, with a search of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Probe {
    pub ply: u16,
    /// The moves that lead to it, in place of the game's from `ply` on.
    pub line: Vec<Point>,
    pub best: Scored,
}

const WINNERS: [Option<Color>; 3] = [None, Some(Color::Black), Some(Color::White)];

/// The version and the body of a file of `games`.
pub fn encode(games: &[Playout]) -> (u8, Vec<u8>) {
    let version = games.iter().map(Playout::least_version).max().unwrap_or(1);
    let mut bytes = Vec::new();
    for game in games {
        let outcome = WINNERS.iter().position(|&winner| winner == game.winner).unwrap_or(0) as u8;
        let (width, height) = (game.size.width() as u8, game.size.height() as u8);
        bytes.extend([game.rule.number(), width, height, outcome, game.opening]);
        encode_moves(&game.moves, &mut bytes);
        if version > 1 {
            bytes.extend((game.deep.len() as u16).to_le_bytes());
            for search in &game.deep {
                bytes.extend(search.ply.to_le_bytes());
                encode_moves(&search.rivals, &mut bytes);
            }
        }
        if version > 2 {
            bytes.extend((game.probes.len() as u32).to_le_bytes());
            game.probes.iter().for_each(|probe| encode_probe(probe, &mut bytes));
        }
    }
    (version, bytes)
}

fn encode_moves(moves: &[Scored], bytes: &mut Vec<u8>) {
    bytes.extend((moves.len() as u16).to_le_bytes());
    for (point, score) in moves {
        bytes.extend([point.x, point.y]);
        bytes.extend(score.to_le_bytes());
    }
}

fn encode_probe(Probe { ply, line, best: (point, score) }: &Probe, bytes: &mut Vec<u8>) {
    bytes.extend([*ply, line.len() as u16].into_iter().flat_map(u16::to_le_bytes));
    bytes.extend(line.iter().chain([point]).flat_map(|point| [point.x, point.y]));
    bytes.extend(score.to_le_bytes());
}

/// The file that holds `games`.
pub fn to_file(games: &[Playout]) -> Vec<u8> {
    let (version, body) = encode(games);
    Format { version, ..FORMAT }.seal(&body)
}

fn from_file(bytes: &[u8]) -> Result<Vec<Playout>> {
    let ((version, mut rest), mut games) = (FORMAT.open(bytes)?, Vec::new());
    while !rest.is_empty() {
        let game = decode_game(version, &mut rest);
        games.push(game.with_context(|| format!("game {}", games.len() + 1))?);
    }
    Ok(games)
}

fn decode_game(version: u8, rest: &mut &[u8]) -> Result<Playout> {
    let [rule, width, height, outcome, opening] = take(rest)?;
    let (rule, size) = (rule.to_string().parse()?, Size::new(width.into(), height.into())?);
    let winner = *WINNERS.get(usize::from(outcome)).context("unknown outcome")?;
    let (mut position, moves) = (Position::new(rule, size), decode_moves(rest)?);
    moves.iter().try_for_each(|&(point, _)| position.play(point))?;
    let mut deep = Vec::new();
    for _ in 0..if version > 1 { u16::from_le_bytes(take(rest)?) } else { 0 } {
        let (ply, rivals) = (u16::from_le_bytes(take(rest)?), decode_moves(rest)?);
        ensure!(rivals.iter().all(|&(point, _)| size.contains(point)), "a move is off the board");
        deep.push(DeepSearch { ply, rivals });
    }
    let count = if version > 2 { u32::from_le_bytes(take(rest)?) } else { 0 };
    let probes = (0..count).map(|_| decode_probe(rest)).collect::<Result<_>>()?;
    let game = Playout { rule, size, winner, opening, moves, deep, probes };
    check_probes(&game)?;
    Ok(game)
}

fn decode_probe(rest: &mut &[u8]) -> Result<Probe> {
    let (ply, length) = (u16::from_le_bytes(take(rest)?), u16::from_le_bytes(take(rest)?));
    let line = (0..length).map(|_| take(rest).map(|[x, y]| Point::new(x, y)));
    Ok(Probe { ply, line: line.collect::<Result<_>>()?, best: decode_move(rest)? })
}

fn check_probes(game: &Playout) -> Result<()> {
    let mut position = Position::new(game.rule, game.size);
    for Probe { ply, line, best } in &game.probes {
        let plies = position.filled().len()..usize::from(*ply);
        let passed = game.moves.get(plies).context("a probe is out of order or past the end")?;
        passed.iter().try_for_each(|&(point, _)| position.play(point))?;
        let mut probed = position.clone();
        let mut points = line.iter().chain([&best.0]);
        points.try_for_each(|&point| probed.play(point)).context("a probe cannot be played")?;
    }
    Ok(())
}

fn decode_moves(rest: &mut &[u8]) -> Result<Vec<Scored>> {
    let count = u16::from_le_bytes(take(rest)?);
    (0..count).map(|_| decode_move(rest)).collect()
}

fn decode_move(rest: &mut &[u8]) -> Result<Scored> {
    take(rest).map(|[x, y, low, high]| (Point::new(x, y), i16::from_le_bytes([low, high])))
}

pub fn read_file(path: &Path) -> Result<Vec<Playout>> {
    let games = read_bytes(path).and_then(|bytes| from_file(&bytes));
    games.with_context(|| format!("cannot read {}", path.display()))
}

/// The data files in `folder`, in the order of their names.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let listing =
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut files: Vec<PathBuf> = listing.flatten().map(|entry| entry.path()).collect();
    files.retain(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
    files.sort();
    Ok(files)
}

/// The games of every data file in `folders`.
pub fn read(folders: &[PathBuf]) -> Result<Vec<Playout>> {
    let mut games = Vec::new();
    for folder in folders {
        let files = files_in(folder)?;
        ensure!(!files.is_empty(), "{} holds no .{EXTENSION} files", folder.display());
        for path in files {
            games.extend(read_file(&path)?);
        }
    }
    Ok(games)
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAME: &[u8] = b"\x04\x0f\x0e\x02\x01\x02\x00\x07\x07\0\0\x08\x09\xfe\xff";

    fn game(deep: Vec<DeepSearch>, probes: Vec<Probe>) -> Playout {
        let (size, winner) = (Size::new(15, 14).unwrap(), Some(Color::White));
        let moves = vec![(Point::new(7, 7), 0), (Point::new(8, 9), -2)];
        Playout { rule: Rule::Renju, size, winner, opening: 1, moves, deep, probes }
    }

    fn probe(ply: u16, [x, y]: [u8; 2]) -> Probe {
        Probe { ply, line: vec![Point::new(x, y)], best: (Point::new(1, 2), 260) }
    }

    #[test]
    fn each_version_keeps_its_layout() {
        let search = DeepSearch { ply: 1, rivals: vec![(Point::new(6, 5), -3)] };
        let probes = vec![probe(1, [8, 9])];
        let versions: [(_, &[u8], _); 3] = [
            (1, b"", game(vec![], vec![])),
            (2, b"\x01\0\x01\0\x01\0\x06\x05\xfd\xff", game(vec![search], vec![])),
            (3, b"\0\0\x01\0\0\0\x01\0\x01\0\x08\x09\x01\x02\x04\x01", game(vec![], probes)),
        ];
        for (version, tail, game) in versions {
            let games = [game];
            let mut file = [b"FUKUMI-GAMES", &[version][..], GAME, tail].concat();
            file.extend(crc32fast::hash(&file).to_le_bytes());
            assert_eq!(to_file(&games), file);
            assert_eq!(from_file(&file).unwrap(), games);
        }
    }

    #[test]
    fn a_probe_that_does_not_fit_its_game_is_refused() {
        let faults = [
            (vec![probe(1, [7, 7])], "cannot be played"),
            (vec![probe(1, [1, 2])], "cannot be played"),
            (vec![probe(1, [3, 14])], "cannot be played"),
            (vec![probe(3, [3, 3])], "past the end"),
            (vec![probe(1, [3, 3]), probe(0, [3, 3])], "out of order"),
        ];
        for (probes, cause) in faults {
            let error = from_file(&to_file(&[game(vec![], probes)])).unwrap_err();
            assert!(format!("{error:#}").contains(cause), "{error:#}");
        }
    }
}
