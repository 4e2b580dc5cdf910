//! The game as the manager describes it: stones are ours or theirs, never Black's or White's.

use std::cmp::Ordering;

use anyhow::{Context, Result};

use crate::game::{Color, Error, Point, Position, Rule, Size};

/// The third number of a `BOARD` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Own,
    Opponent,
    /// Part of a finished five, or a foul, in the continuous game.
    Dead,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stone {
    pub point: Point,
    pub field: Field,
}

/// Stones on distinct points of a board, oldest first.
#[derive(Clone)]
pub struct Game {
    size: Size,
    stones: Vec<Stone>,
}

impl Game {
    pub fn new(size: Size) -> Self {
        Self { size, stones: Vec::new() }
    }

    /// The game that the block of `command` lists.
    pub fn with_stones(size: Size, stones: &[Stone], command: &str) -> Result<Self> {
        let mut game = Self::new(size);
        for (line, stone) in (1..).zip(stones) {
            game.place(stone.point, stone.field)
                .with_context(|| format!("{command} line {line}"))?;
        }
        Ok(game)
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn is_empty(&self) -> bool {
        self.stones.is_empty()
    }

    pub fn place(&mut self, point: Point, field: Field) -> Result<(), Error> {
        if self.find(point)?.is_some() {
            return Err(Error::Occupied(point));
        }
        self.stones.push(Stone { point, field });
        Ok(())
    }

    pub fn remove(&mut self, point: Point) -> Result<(), Error> {
        let index = self.find(point)?.ok_or(Error::Vacant(point))?;
        self.stones.remove(index);
        Ok(())
    }

    /// Changes sides if it is the opponent's turn. The counts tell whose it is, or else the
    /// newest stone does.
    pub fn take_side_to_move(&mut self) {
        let is_own_turn = match self.count(Field::Own).cmp(&self.count(Field::Opponent)) {
            Ordering::Less => true,
            Ordering::Greater => false,
            Ordering::Equal => self.stones.last().is_none_or(|stone| stone.field != Field::Own),
        };
        if is_own_turn {
            return;
        }
        for stone in &mut self.stones {
            stone.field = match stone.field {
                Field::Own => Field::Opponent,
                Field::Opponent => Field::Own,
                Field::Dead => Field::Dead,
            };
        }
    }

    /// The position with the engine to move.
    pub fn position(&self, rule: Rule) -> Result<Position, Error> {
        let own = self.own_color();
        let mut position = Position::new(rule, self.size);
        position.set_to_move(own);
        for &Stone { point, field } in &self.stones {
            match field {
                Field::Own => position.put(point, own)?,
                Field::Opponent => position.put(point, !own)?,
                Field::Dead => position.block(point)?,
            }
        }
        Ok(position)
    }

    /// The engine's colour, given that it is to move.
    fn own_color(&self) -> Color {
        let [own, opponent, dead] =
            [Field::Own, Field::Opponent, Field::Dead].map(|it| self.count(it));
        let took_turns = dead > 0 || opponent == own || opponent == own + 1;
        let is_black = if took_turns {
            self.stones.len().is_multiple_of(2)
        } else {
            self.stones[0].field == Field::Own
        };
        if is_black { Color::Black } else { Color::White }
    }

    fn count(&self, field: Field) -> usize {
        self.stones.iter().filter(|stone| stone.field == field).count()
    }

    fn find(&self, point: Point) -> Result<Option<usize>, Error> {
        if !self.size.contains(point) {
            return Err(Error::OffBoard(point, self.size));
        }
        Ok(self.stones.iter().position(|stone| stone.point == point))
    }
}

#[cfg(test)]
mod tests {
    use super::Field::{Dead, Opponent, Own};
    use super::*;
    use crate::game::Cell;

    fn position(fields: &[Field]) -> Position {
        let mut game = Game::new(Size::square(15).unwrap());
        for (x, &field) in (0..).zip(fields) {
            game.place(Point::new(x, 0), field).unwrap();
        }
        game.position(Rule::Renju).unwrap()
    }

    #[test]
    fn counts_decide_the_colour_and_else_the_first_stone_does() {
        let black: [&[_]; 4] = [&[], &[Opponent, Own], &[Dead, Opponent], &[Own, Own, Opponent]];
        let white: [&[_]; 4] =
            [&[Opponent], &[Own, Opponent, Opponent], &[Dead, Own, Opponent], &[Opponent; 2]];
        for (color, games) in [(Color::Black, black), (Color::White, white)] {
            for fields in games {
                assert_eq!(position(fields).to_move(), color, "{fields:?}");
            }
        }
    }

    #[test]
    fn stones_take_their_owners_colour() {
        let position = position(&[Dead, Own, Opponent]);
        let cells = [0, 1, 2].map(|x| position.cell(Point::new(x, 0)));
        assert_eq!(cells, [Cell::Blocked, Cell::Stone(Color::White), Cell::Stone(Color::Black)]);
    }
}
