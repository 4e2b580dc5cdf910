//! The evaluation's weights.

use anyhow::Result;

use super::{features, file};
use crate::board::{COMBINATIONS, Shape};
use crate::game::{Color, Rule};

const MAGIC: &[u8] = b"FUKUMI-TABLE";

/// The weights for one side to move under one rule, indexed by [`features`].
pub type View = [i16; features::COUNT];

/// A view for each rule, and a second for renju, where the colours differ.
#[derive(Clone, PartialEq, Eq)]
pub struct Weights {
    /// The views, in the order of [`Weights::view_index`].
    pub views: Vec<View>,
}

impl Weights {
    /// The number of views.
    pub const VIEWS: usize = Rule::ALL.len() + 1;

    /// Which view serves `to_move` under `rule`.
    pub fn view_index(rule: Rule, to_move: Color) -> usize {
        if rule.has_fouls(to_move) { Rule::ALL.len() } else { rule as usize }
    }

    /// The weights that the engine ships with.
    pub fn embedded() -> Self {
        Self::decode(include_bytes!("table.weights")).expect("the embedded weights are whole")
    }

    /// The weights as a file.
    pub fn encode(&self) -> Vec<u8> {
        file::encode(MAGIC, self.views.as_flattened())
    }

    /// Reads what [`Weights::encode`] wrote.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let numbers = file::decode(MAGIC, bytes, Self::VIEWS * features::COUNT)?;
        Ok(Self { views: numbers.as_chunks().0.to_vec() })
    }

    /// Rough weights that need no games.
    pub fn hand_set() -> Self {
        let mut view = [0; features::COUNT];
        for (code, &shapes) in COMBINATIONS.iter().enumerate() {
            let worth = hand_set_worth(shapes);
            view[features::OWN_VALUE + code] = worth * 5;
            view[features::OTHER_VALUE + code] = worth * -3;
            for block in [features::POLICY, features::POLICY + features::POLICY_BLOCK] {
                view[block + features::ATTACK + code] = (worth * 200).isqrt() * 3;
                view[block + features::DEFENCE + code] = (worth * 200).isqrt() * 2;
            }
        }
        Self { views: vec![view; Self::VIEWS] }
    }
}

/// The shapes' own worth, and a bonus where the best two cross.
fn hand_set_worth(shapes: [Shape; 4]) -> i16 {
    let worth = shapes.map(|shape| match shape {
        Shape::Dead | Shape::One | Shape::OpenOne | Shape::DoubleFour | Shape::Overline => 0,
        Shape::Two => 1,
        Shape::OpenTwo | Shape::WideTwo => 2,
        Shape::WidestTwo | Shape::Three => 4,
        Shape::OpenThree | Shape::Four => 10,
        Shape::WideThree => 13,
        Shape::OpenFour | Shape::Five => 20,
    });
    (worth.iter().sum::<i16>() + worth[0] * worth[1] / 2).min(160)
}
