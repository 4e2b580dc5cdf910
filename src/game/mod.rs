//! Points, colours, rules, notation, and a plain referee that uses no tables.

mod color;
mod error;
mod geometry;
pub mod notation;
mod position;
pub mod referee;
mod rule;

pub use color::Color;
pub use error::Error;
pub use geometry::{DIRECTIONS, Point, Size};
pub use position::{Cell, Position};
pub use rule::Rule;
