//! `fukumi train`.

use std::fs;
use std::time::Duration;

use crate::{Desk, assert_in_order};

const SELFPLAY: &str = "train selfplay --games 200 --nodes 30 --weights seed";

/// The held-out policy loss in an epoch's line of a fit's output.
fn policy_loss(line: &str) -> f32 {
    line.split(' ').nth(6).unwrap().parse().unwrap()
}

#[test]
fn shards_and_resumed_runs_make_the_same_games_and_the_table_learns_from_them() {
    let desk = Desk::new();
    desk.run("train seed --out seed");
    desk.run(&format!("{SELFPLAY} --out whole --concurrency 2"));
    desk.run(&format!("{SELFPLAY} --out parts --shard 2/2"));
    assert!(!desk.path("parts/000000.games").exists());
    desk.run(&format!("{SELFPLAY} --out parts"));
    for file in ["000000.games", "000001.games"] {
        let [whole, parts] =
            ["whole", "parts"].map(|folder| fs::read(desk.path(folder).join(file)).unwrap());
        assert!(whole == parts, "{file}");
    }
    assert_in_order(
        &desk.refusal(&format!("{SELFPLAY} --out parts --seed 1")),
        &["seed 0", "seed 1"],
    );
    assert_in_order(
        &desk.refusal("train selfplay --nodes 30 --out parts"),
        &["weights", "weights"],
    );

    let log = desk.run("train fit whole --table --epochs 4 --out table");
    let losses: Vec<f32> = log.lines().map(policy_loss).collect();
    assert!(losses[3] < losses[0], "{log}");
}

#[test]
fn a_killed_fit_resumes_to_the_same_weights() {
    let desk = Desk::new();
    desk.run("train selfplay --games 100 --nodes 30 --out games");
    desk.run("train fit games --epochs 2 --out straight");
    let mut fit = desk.command("train fit games --epochs 2 --out resumed").spawn().unwrap();
    while !desk.path("resumed.checkpoint").exists() && fit.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    fit.kill().unwrap();
    fit.wait().unwrap();
    desk.run("train fit games --epochs 2 --out resumed");
    let mut weights = fs::read(desk.path("resumed")).unwrap();
    assert!(weights == fs::read(desk.path("straight")).unwrap());

    weights[1000] ^= 1;
    fs::write(desk.path("damaged"), weights).unwrap();
    assert_in_order(
        &desk.refusal("train selfplay --weights damaged --out more"),
        &["damaged", "checksum"],
    );
}

#[test]
fn a_fit_goes_on_from_a_network_and_from_nothing_else() {
    let desk = Desk::new();
    desk.run("train selfplay --games 100 --nodes 30 --out games");
    let first = desk.run("train fit games --epochs 1 --out first");
    let second = desk.run("train fit games --epochs 1 --from first --out second");
    assert!(policy_loss(&second) < policy_loss(&first), "{first}{second}");

    desk.run("train seed --out seed");
    let refusal = |from| desk.refusal(&format!("train fit games --from {from} --out third"));
    assert_in_order(&refusal("seed"), &["seed", "a table, not a network"]);
    assert_in_order(&refusal("missing"), &["cannot go on from missing"]);
    assert_in_order(&refusal("first --table"), &["--from", "--table"]);
}
