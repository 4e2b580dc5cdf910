//! `fukumi bench`.

use crate::{Desk, assert_in_order};

/// A change to this is a change to play, and needs a match: see docs/contributing.md.
const NODES: u64 = 364_198;

#[test]
fn the_node_count_is_the_pinned_one() {
    let output = Desk::new().run("bench");
    assert_in_order(&output, &[&format!("nodes: {NODES}\n"), "nodes/s: ", "make/unmake: "]);
}
