//! Lets a layer learn as if its inputs had a mean of zero.
//!
//! They are never negative, so a plain step moves a unit the same way for every position. Half the
//! units of a layer soon stay below zero, and never learn again.

use std::ops::Range;

use super::adam::TINY;

const MEMORY: f32 = 0.95;

pub struct Centre {
    layer: Range<usize>,
    /// Rows of which each position uses one.
    biases: Range<usize>,
    columns: usize,
    /// A row's gradient is its input times the bias's. So these running sums give the mean of each
    /// input by least squares: its row's gradient times the bias's, and the bias's squared.
    products: Vec<f32>,
    square: f32,
}

impl Centre {
    pub fn new(layer: Range<usize>, biases: Range<usize>, columns: usize) -> Self {
        Self { products: vec![0.0; layer.len() / columns], square: 0.0, layer, biases, columns }
    }

    /// Takes from the layer's `gradients` what its inputs' means add to them.
    pub fn enter(&mut self, gradients: &mut [f32]) {
        let mut bias = vec![0.0; self.columns];
        for row in gradients[self.biases.clone()].chunks(self.columns) {
            add_scaled(&mut bias, row, 1.0);
        }
        self.square = MEMORY * self.square + dot(&bias, &bias) + TINY;
        let rows = gradients[self.layer.clone()].chunks_mut(self.columns);
        for (row, product) in rows.zip(&mut self.products) {
            *product = MEMORY * *product + dot(row, &bias);
            add_scaled(row, &bias, -*product / self.square);
        }
    }

    /// Lets the biases undo what the layer's `changes` do to an input that is the mean.
    pub fn leave(&self, changes: &mut [f32]) {
        let mut shift = vec![0.0; self.columns];
        for (row, product) in changes[self.layer.clone()].chunks(self.columns).zip(&self.products) {
            add_scaled(&mut shift, row, product / self.square);
        }
        for row in changes[self.biases.clone()].chunks_mut(self.columns) {
            add_scaled(row, &shift, -1.0);
        }
    }

    /// All that it has learned.
    pub fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        self.products.iter_mut().chain([&mut self.square])
    }
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add_scaled(sum: &mut [f32], other: &[f32], scale: f32) {
    sum.iter_mut().zip(other).for_each(|(sum, other)| *sum += scale * other);
}
