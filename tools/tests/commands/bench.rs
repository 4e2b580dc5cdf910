//! `fukumi bench`.

use crate::{Desk, assert_in_order};

#[test]
fn the_node_count_repeats() {
    let [first, second] = [(); 2].map(|()| Desk::new().run("bench --depth 4"));
    assert_in_order(&first, &["nodes: ", "nodes/s: ", "make/unmake: "]);
    assert_eq!(first.lines().next(), second.lines().next());
}
