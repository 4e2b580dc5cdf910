//! Broken engines lose, the match goes on, and none of their processes stays.

use serde_json::json;

use crate::sandbox::{Sandbox, wait_until};

crate::tests![
    a_crash_forfeits,
    a_hang_forfeits,
    a_flood_forfeits,
    an_error_forfeits,
    an_illegal_move_forfeits,
    a_foul_forfeits,
    a_late_move_forfeits,
    an_empty_clock_forfeits,
    an_engine_that_cannot_start_is_an_error,
    no_process_outlives_its_game,
    no_process_outlives_a_killed_runner,
];

/// B has `habits`, and must forfeit both games of a pair for `reason`.
fn assert_forfeits(habits: &str, options: &str, reason: &str, detail: &str) {
    let sandbox = Sandbox::new();
    let options = format!("--games 2 --openings book.txt --out m {options}");
    let printed = sandbox.play(["plain", habits], &options).succeeds();
    let summary = sandbox.summary("m");
    assert_eq!(summary["forfeits"], json!({ "a": {}, "b": { reason: 2 } }), "{printed}");
    assert_eq!([&summary["wins"], &summary["draws"], &summary["losses"]], [2, 0, 0]);
    assert!(printed.contains(&format!("A: none; B: 2 {reason}")), "{printed}");
    let recorded = sandbox.record("m", 2)["forfeit"]["detail"].to_string();
    assert!(recorded.contains(detail), "{recorded}");
    let psq = sandbox.read("m/games/000002.psq");
    let end_code = if matches!(reason, "time" | "hang") { "15" } else { "-2" };
    assert_eq!(psq.lines().nth_back(1), Some(end_code), "{psq}");
}

fn a_crash_forfeits() {
    assert_forfeits("crash", "", "crash", "3) out of cheese");
}

fn a_hang_forfeits() {
    for habits in ["sleep=600000", "say=nonsense"] {
        assert_forfeits(
            habits,
            "--turn-ms b:0 --tolerance-ms b:0 --match-ms b:1",
            "hang",
            "no move",
        );
    }
}

fn a_flood_forfeits() {
    assert_forfeits("flood", "", "flood", "over 1 MiB");
}

fn an_error_forfeits() {
    assert_forfeits("say=ERROR", "", "error", "ERROR");
}

fn an_illegal_move_forfeits() {
    assert_forfeits("say=0,0", "", "illegal_move", "0,0 (a1) is occupied");
    assert_forfeits("say=15,3", "", "illegal_move", "off the 15x15 board");
    assert_forfeits("say=-1,256", "", "illegal_move", "-1,256 is off the board");
    assert_forfeits(
        "say=9,9+9,10",
        "--pause-ms 300",
        "illegal_move",
        "9,10 was played out of turn",
    );
}

fn a_foul_forfeits() {
    let sandbox = Sandbox::new();
    sandbox.write("book.txt", "f8a1g8c1h6e1h7g1");
    let options = "--rule renju --games 1 --openings book.txt --out m";
    sandbox.play(["say=7,7", "plain"], options).succeeds();
    assert_eq!(sandbox.summary("m")["losses"], 1);
    let expected = json!({ "reason": "foul", "detail": "double three at h8" });
    assert_eq!(sandbox.record("m", 1)["forfeit"], expected);
    let psq = sandbox.read("m/games/000001.psq");
    assert!(psq.ends_with("\n0\r\n2,renju\r\n"), "White, to move, is not to blame: {psq}");
}

fn a_late_move_forfeits() {
    assert_forfeits("sleep=50", "--turn-ms b:10 --tolerance-ms b:20", "time", "of 30 allowed");
}

fn an_empty_clock_forfeits() {
    let options = "--turn-ms 60000 --match-ms b:200 --tolerance-ms b:0";
    assert_forfeits("sleep=60", options, "time", "a move took");
}

fn an_engine_that_cannot_start_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox
        .fukumi("match ./absent ./absent --out m")
        .fails_with("cannot start engine A (./absent)");
    let play = |habits, options| sandbox.play(["plain", habits], &format!("--out m {options}"));
    play("deaf", "--start-ms b:50").fails_with("no OK to START within 50 ms");
    play("plain", "--size 20").fails_with("ERROR too large");
    play("plain", "--rule caro-overline --pause-ms 300").fails_with("ERROR no such rule");
    assert!(!sandbox.path("m").exists());
}

fn no_process_outlives_its_game() {
    let sandbox = Sandbox::new();
    sandbox.write("trap", "b2");
    let options = "--size 9 --games 4 --openings book.txt --out m";
    let mut runner = sandbox.play(["lock parent", "lock parent"], options).start();
    // Two games are over by then, so only the third's engines and their children may run.
    wait_until("the third game hangs", || sandbox.path("trapped").exists());
    let running = || sandbox.engines_alive().into_iter().filter(|&alive| alive).count();
    wait_until("four processes run", || running() == 4);
    assert!(sandbox.engines_alive().len() > 4);
    runner.kill().unwrap();
    runner.wait().unwrap();
}

fn no_process_outlives_a_killed_runner() {
    let sandbox = Sandbox::new();
    let mut runner = sandbox.play(["lock parent deaf", "plain"], "--out m").start();
    wait_until("an engine and its child run", || sandbox.engines_alive() == [true, true]);
    runner.kill().unwrap();
    runner.wait().unwrap();
    wait_until("both are gone", || sandbox.engines_alive() == [false, false]);
}
