//! Derives Fukumi's line shapes and their transition tables from the definition of a win.
//!
//! This crate serves the engine's build script. It offers no stable API.

mod classify;
mod codes;
mod emit;
mod glossary;
mod line_tables;
mod rules;
mod window;

pub use classify::Classifier;
pub use emit::write_tables;
pub use glossary::{Code, REACH, Shape, Threat};
pub use rules::{RULES, RuleSpec, WinRule};
pub use window::{Mark, Window};
