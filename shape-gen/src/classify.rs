//! Names a window by what further stones turn it into.

use crate::glossary::Shape;
use crate::rules::WinRule;
use crate::window::{Mark, Window};

/// Finds the shapes of one colour under one rule, and remembers them.
pub struct Classifier {
    rule: WinRule,
    known: Vec<Option<Shape>>,
}

impl Classifier {
    /// A classifier for the colour that wins by `rule`.
    pub fn new(rule: WinRule) -> Self {
        Self { rule, known: vec![None; Window::KEYS] }
    }

    /// What the stone in the middle of `window` makes.
    pub fn shape(&mut self, window: Window) -> Shape {
        if let Some(shape) = self.known[window.key()] {
            return shape;
        }
        let shape = self.four_or_better(window).unwrap_or_else(|| self.by_successors(window));
        self.known[window.key()] = Some(shape);
        shape
    }

    fn five_points(&self, window: Window) -> usize {
        window.successors(Mark::Own).filter(|&next| self.rule.is_win(next)).count()
    }

    fn four_or_better(&self, window: Window) -> Option<Shape> {
        if self.rule.is_win(window) {
            return Some(Shape::Five);
        }
        if self.rule.is_foul_overline(window) {
            return Some(Shape::Overline);
        }
        if self.five_points(window) == 0 {
            return None;
        }
        // Counting five points would not do: in caro one reply can spoil two of them.
        Some(if window.successors(Mark::Enemy).any(|reply| self.five_points(reply) == 0) {
            Shape::Four
        } else if self.rule.is_foul_double_four(window) {
            Shape::DoubleFour
        } else {
            Shape::OpenFour
        })
    }

    fn by_successors(&mut self, window: Window) -> Shape {
        use Shape::*;
        let next: Vec<Shape> = window.successors(Mark::Own).map(|next| self.shape(next)).collect();
        let ways = |wanted: &[Shape]| next.iter().filter(|shape| wanted.contains(shape)).count();
        match (ways(&[OpenFour]), ways(&[Four]), ways(&[OpenThree, WideThree])) {
            (2.., _, _) => WideThree,
            (1, _, _) => OpenThree,
            (_, 1.., _) => Three,
            (_, _, 4..) => WidestTwo,
            (_, _, 3) => WideTwo,
            (_, _, 1..) => OpenTwo,
            _ if ways(&[Three]) > 0 => Two,
            _ if ways(&[OpenTwo, WideTwo, WidestTwo]) > 0 => OpenOne,
            _ if ways(&[Two]) > 0 => One,
            _ => Dead,
        }
    }
}
