//! The `fukumi` command.
fn main() {}
