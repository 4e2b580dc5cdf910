//! Solvers for forced wins.

mod budget;
mod vcf;

pub use budget::Budget;
pub use vcf::{Scope, Vcf};
