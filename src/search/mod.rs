//! Iterative deepening, PVS, move ordering, the transposition table and time.

mod correction;
mod cues;
mod engine;
mod history;
mod known;
mod limits;
mod moves;
mod params;
mod promise;
mod pvs;
mod report;
mod resistance;
mod root;
mod sampler;
mod selectivity;
mod table;
#[cfg(test)]
mod tests;
mod time;
mod value;

pub use engine::{Engine, Purpose, engine_with, search_worth, swap_sampler};
pub use limits::Limits;
pub use params::Params;
pub use report::{Report, Score};
pub use sampler::Sampler;
