//! Makes each weight a sum of shared parts, so that rare codes and rules learn from common ones.

use std::collections::HashMap;

use fukumi::internal::situation::VIEWS;
use fukumi::internal::table::features;
use fukumi::internal::{COMBINATIONS, Code, Shape};

/// The tables that hold one weight for each code.
const CODE_TABLES: [usize; 6] = [
    features::OWN_VALUE,
    features::OTHER_VALUE,
    features::POLICY + features::ATTACK,
    features::POLICY + features::DEFENCE,
    features::POLICY + features::POLICY_BLOCK + features::ATTACK,
    features::POLICY + features::POLICY_BLOCK + features::DEFENCE,
];

#[derive(PartialEq, Eq, Hash)]
enum Part {
    /// A feature in every view.
    Feature(usize),
    /// A feature in one view.
    InView(usize, usize),
    /// A shape on one of a code's lines, in a table of one view or of all.
    Shape(usize, Option<usize>, u8),
    /// Two shapes that cross.
    Pair(usize, Option<usize>, u8, u8),
}

/// For each weight of each view in turn, the parts that it is the sum of.
pub struct Tying {
    parts_of: Vec<Vec<u32>>,
    pub parts: usize,
}

impl Tying {
    pub fn new() -> Self {
        let mut numbers = HashMap::new();
        let mut number = |part| {
            let next = numbers.len() as u32;
            *numbers.entry(part).or_insert(next)
        };
        let weights =
            (0..VIEWS).flat_map(|view| (0..features::COUNT).map(move |feature| (view, feature)));
        let parts_of = weights
            .map(|(view, feature)| parts(view, feature).into_iter().map(&mut number).collect())
            .collect();
        Self { parts_of, parts: numbers.len() }
    }

    pub fn weights(&self, parts: &[f32]) -> Vec<f32> {
        let sum = |numbers: &Vec<u32>| numbers.iter().map(|&number| parts[number as usize]).sum();
        self.parts_of.iter().map(sum).collect()
    }

    /// Adds the weights' gradients to those of their parts.
    pub fn share_out(&self, weight_gradients: &[f32], part_gradients: &mut [f32]) {
        for (numbers, &gradient) in self.parts_of.iter().zip(weight_gradients) {
            if gradient != 0.0 {
                numbers.iter().for_each(|&number| part_gradients[number as usize] += gradient);
            }
        }
    }
}

fn parts(view: usize, feature: usize) -> Vec<Part> {
    let own = vec![Part::Feature(feature), Part::InView(view, feature)];
    let holds = |&table: &usize| (table..table + Code::SLOTS).contains(&feature);
    let Some(table) = CODE_TABLES.into_iter().find(holds) else { return own };
    // Code zero is also that of occupied points, so its weight stays zero.
    let Some(shapes) = COMBINATIONS.get(feature - table).filter(|_| feature != table) else {
        return Vec::new();
    };
    let live: Vec<u8> =
        shapes.iter().filter(|&&shape| shape != Shape::Dead).map(|&shape| shape as u8).collect();
    let mut parts = own;
    for scope in [None, Some(view)] {
        for (index, &first) in live.iter().enumerate() {
            parts.push(Part::Shape(table, scope, first));
            let crossing = live[index + 1..].iter().filter(|_| first > Shape::OpenOne as u8);
            parts.extend(crossing.map(|&second| Part::Pair(table, scope, first, second)));
        }
    }
    parts
}
