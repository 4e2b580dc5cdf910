//! Writes a game in the formats that other programs open.

use std::iter;

use fukumi::{Color, Size};

use super::record::{Reason, Record};
use super::settings::Settings;

/// The game as Piskvork saves it: stones from 1,1 with their milliseconds, names, and an end code.
pub fn psq(record: &Record, settings: &Settings, size: Size) -> String {
    let times = iter::repeat_n(&0, record.opening.len()).chain(&record.microseconds);
    let mut lines = vec![format!("Piskvorky {size}, 11:11, 0")];
    for (point, microseconds) in record.stones().zip(times) {
        lines.push(format!("{},{},{}", point.x + 1, point.y + 1, microseconds / 1000));
    }
    lines.extend([record.black, !record.black].map(|side| settings.name(side)));
    let code = match record.forfeit.as_ref().map(|forfeit| forfeit.reason) {
        None => 0,
        Some(Reason::Time | Reason::Hang) => 15,
        Some(_) => -2,
    };
    format!("{}\r\n{code}\r\n", lines.join("\r\n"))
}

/// The game as SGF, in which Gomoku is game 4.
pub fn sgf(record: &Record, settings: &Settings, size: Size) -> String {
    let color = |side| if side == record.black { 'B' } else { 'W' };
    let how = match record.forfeit.as_ref().map(|forfeit| forfeit.reason) {
        None => "",
        Some(Reason::Time | Reason::Hang) => "T",
        Some(_) => "F",
    };
    let result = record.winner.map_or("0".into(), |winner| format!("{}+{how}", color(winner)));
    let name = |color| escape(&settings.name(record.side(color)));
    let mut text = format!(
        "(;FF[4]GM[4]CA[UTF-8]SZ[{}]RU[{}]PB[{}]PW[{}]RE[{result}]GC[{}]\n",
        size.width(),
        settings.rule,
        name(Color::Black),
        name(Color::White),
        escape(&record.to_string()),
    );
    for (index, point) in record.stones().enumerate() {
        let [x, y] = [point.x, point.y].map(|line| char::from(b'a' + line));
        text += &format!(";{}[{x}{y}]", color(record.mover(index)));
    }
    text + ")\n"
}

fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}
