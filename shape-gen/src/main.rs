//! Explains a line.
fn main() {}
