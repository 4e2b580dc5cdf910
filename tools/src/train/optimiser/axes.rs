//! The axes along which a matrix's gradients vary independently of each other.
//!
//! Adam gives each number a step of its own size, which is of little use where inputs rise and
//! fall together, as a board's sums do. So it works along these axes (SOAP: Vyas et al., 2024).

use nalgebra::{DMatrix, DMatrixView, DMatrixViewMut};

use super::adam::TINY;

const COVARIANCE_MEMORY: f32 = 0.99;

/// Along the rows of a matrix, or along its columns.
struct Side {
    covariance: DMatrix<f32>,
    /// An axis in each column.
    basis: DMatrix<f32>,
}

impl Side {
    fn new(length: usize) -> Self {
        let basis = DMatrix::identity(length, length);
        Self { covariance: DMatrix::zeros(length, length), basis }
    }

    fn observe(&mut self, vectors: &DMatrix<f32>, turned_over: &DMatrix<f32>) {
        self.covariance.gemm(1.0 - COVARIANCE_MEMORY, vectors, turned_over, COVARIANCE_MEMORY);
    }

    /// Finds the axes anew, and returns the old ones as the new ones see them.
    fn refresh(&mut self) -> DMatrix<f32> {
        let basis = self.covariance.clone().cast::<f64>().symmetric_eigen().eigenvectors.cast();
        std::mem::replace(&mut self.basis, basis).tr_mul(&self.basis).transpose()
    }
}

/// For a matrix that is stored row by row.
pub struct Axes {
    within_rows: Side,
    /// Too costly where the rows are many, and of no use where each is seldom seen.
    across_rows: Option<Side>,
}

impl Axes {
    /// With `rows`, the rows are mixed with each other too.
    pub fn new(columns: usize, rows: Option<usize>) -> Self {
        Self { within_rows: Side::new(columns), across_rows: rows.map(Side::new) }
    }

    pub fn observe(&mut self, gradients: &[f32]) {
        let columns = self.within_rows.basis.nrows();
        let rows = DMatrixView::from_slice(gradients, columns, gradients.len() / columns);
        let rows = rows.add_scalar(TINY);
        let turned_over = rows.transpose();
        self.within_rows.observe(&rows, &turned_over);
        self.across_rows.iter_mut().for_each(|side| side.observe(&turned_over, &rows));
    }

    /// Writes plain `gradients` along the axes.
    pub fn enter(&self, gradients: &mut [f32]) {
        let across = self.across_rows.as_ref().map(|side| side.basis.transpose());
        turn(gradients, &self.within_rows.basis.transpose(), across.as_ref());
    }

    /// Writes `directions` along the axes as plain ones.
    pub fn leave(&self, directions: &mut [f32]) {
        let across = self.across_rows.as_ref().map(|side| &side.basis);
        turn(directions, &self.within_rows.basis, across);
    }

    /// Finds the axes anew, and carries Adam's moments over to them.
    pub fn refresh(&mut self, means: &mut [f32], squares: &mut [f32]) {
        let (within, across) =
            (self.within_rows.refresh(), self.across_rows.as_mut().map(Side::refresh));
        turn(means, &within, across.as_ref());
        let shares = |change: DMatrix<f32>| change.component_mul(&change);
        turn(squares, &shares(within), across.map(shares).as_ref());
    }

    /// All that it has learned.
    pub fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let sides = std::iter::once(&mut self.within_rows).chain(&mut self.across_rows);
        sides.flat_map(|side| side.covariance.iter_mut().chain(&mut side.basis))
    }
}

/// Multiplies each row of `matrix` by `within`, and each column by `across`.
fn turn(matrix: &mut [f32], within: &DMatrix<f32>, across: Option<&DMatrix<f32>>) {
    let count = matrix.len() / within.nrows();
    // nalgebra stores a column where we store a row.
    let mut rows = DMatrixViewMut::from_slice(matrix, within.nrows(), count);
    let turned = within * &rows;
    match across {
        Some(across) => rows.copy_from(&(turned * across.transpose())),
        None => rows.copy_from(&turned),
    }
}
