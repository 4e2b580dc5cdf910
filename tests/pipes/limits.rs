//! Depth, nodes, time and memory. No test here fails because the machine is slow.

use std::time::{Duration, Instant};

use crate::support::{Brain, ENDLESS, QUIET_OPENING, field, kinds, run};

/// The word after `label` in the last message.
fn reported<'a>(brain: &'a Brain, label: &str) -> &'a str {
    field(brain.messages.last().unwrap(), label).unwrap()
}

#[test]
fn settings_survive_start() {
    let mut brain = Brain::start("INFO max_depth 3 / START 15");
    assert_eq!(brain.ask("START 20"), "OK");
    brain.ask_move(QUIET_OPENING);
    assert!(reported(&brain, "depth").starts_with("3-"), "{:?}", brain.messages);
}

#[test]
fn a_reused_process_repeats_a_search_by_nodes() {
    let mut brain = Brain::start("START 20 / INFO max_node 20000");
    let searches = ["RESTART", "START 20", "RESTART"].map(|restart| {
        let played = brain.ask_move(QUIET_OPENING);
        assert_eq!(brain.ask(restart), "OK");
        (played, ["depth", "ev", "n"].map(|label| reported(&brain, label).to_owned()))
    });
    assert!(searches.iter().all(|search| *search == searches[0]), "{searches:?}");
    assert!((5000..22_000).contains(&searches[0].1[2].parse().unwrap()), "{searches:?}");
}

#[test]
fn a_stop_never_reaches_a_later_search() {
    for stop in ["STOP", "INFO timeout_turn 0 / INFO timeout_turn 36000000"] {
        let mut brain = Brain::start(ENDLESS);
        brain.send(&format!("{QUIET_OPENING} / {stop} / INFO max_depth 5 / {QUIET_OPENING}"));
        assert_eq!(kinds(&brain.finish()), ["MOVE"; 2]);
        assert!(reported(&brain, "depth").starts_with("5-"), "{:?}", brain.messages);
    }
}

#[test]
fn each_time_limit_ends_a_search_by_itself() {
    for limit in ["timeout_turn 0", "timeout_turn 10", "timeout_match 300", "time_left -5"] {
        let replies = run(&format!("{ENDLESS} / INFO {limit} / {QUIET_OPENING}"));
        assert_eq!(kinds(&replies), ["OK", "MOVE"], "{limit}");
    }
}

#[test]
fn an_increment_is_not_spent_before_it_comes() {
    let script = format!("{ENDLESS} / INFO time_left 200 / INFO time_increment 36000000");
    assert_eq!(kinds(&run(&format!("{script} / {QUIET_OPENING}"))), ["OK", "MOVE"]);
}

#[test]
fn each_queued_search_gets_its_own_time() {
    let started = Instant::now();
    let searches = format!("{QUIET_OPENING} / RESTART / ").repeat(6);
    let replies = run(&format!("START 20 / INFO timeout_turn 100 / {searches}"));
    assert_eq!(replies.len(), 13);
    assert!(started.elapsed() > Duration::from_millis(200));
}

#[cfg(target_os = "linux")]
#[test]
fn a_flood_of_input_stays_within_the_smallest_memory_limit() {
    const LIMIT: usize = 32 << 20;
    let mut brain = Brain::start(&format!("{ENDLESS} / INFO max_memory {LIMIT}"));
    brain.send(&format!("INFO timeout_turn 500 / {QUIET_OPENING}"));
    brain.send_bytes(&b"INFO max_node 0\n".repeat(500_000));
    brain.send_bytes(&vec![b'x'; LIMIT]);
    let replies = [brain.ask(""), brain.ask("ABOUT"), brain.ask("")];
    assert_eq!(kinds(&replies), ["MOVE", "ERROR", "name"]);
    assert!(brain.peak_bytes() < LIMIT, "{} bytes", brain.peak_bytes());
}
