//! `fukumi train`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;

use crate::{Desk, assert_in_order};

const SELFPLAY: &str = "train selfplay --games 200 --nodes 30 --weights seed";
const FIT: &str = "train fit games";

impl Desk {
    /// Copies a folder that the first release wrote.
    fn copy_released(&self, folder: &str) {
        self.copy_stored("release-0.1.0", folder);
    }

    /// Runs `command` until it prints a line that starts with `last`.
    fn kill_at(&self, command: &str, last: &str) {
        let mut child = self.command(command).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().starts_with(last)));
        child.kill().unwrap();
        child.wait().unwrap();
    }

    fn copy_stored(&self, store: &str, folder: &str) {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/commands").join(store);
        fs::create_dir(self.path(folder)).unwrap();
        for file in fs::read_dir(source.join(folder)).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), self.path(folder).join(file.file_name())).unwrap();
        }
    }
}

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
fn a_folder_is_never_mixed_and_its_damaged_files_are_played_again() {
    let desk = Desk::new();
    let play = "train selfplay --games 100 --nodes 1 --out games";
    let shards = ["1/3", "2/3", "3/3"].map(|it| format!("{play} --shard {it}"));
    for mut shard in shards.map(|shard| desk.command(&shard).spawn().unwrap()) {
        assert!(shard.wait().unwrap().success());
    }
    let games = fs::read(desk.path("games/000000.games")).unwrap();
    let access = |file| fs::metadata(desk.path(file)).unwrap().permissions();
    assert_eq!(access("games/settings.txt"), access("games/000000.games"));
    desk.write("games/000000.games", "");
    assert_in_order(&desk.refusal("train fit games --out net"), &["000000.games", "it is not"]);
    desk.run(play);
    assert!(fs::read(desk.path("games/000000.games")).unwrap() == games);
    assert_in_order(&desk.refusal(&format!("{play} --deep-nodes 9")), &["deep nodes 9 every 8"]);
    assert_in_order(&desk.refusal(&format!("{play} --probe-nodes 7")), &["probe nodes 7"]);
    fs::remove_file(desk.path("games/settings.txt")).unwrap();
    assert_in_order(&desk.refusal(play), &["games but no settings.txt"]);
}

#[test]
fn a_fit_checks_its_output_first_and_outlives_its_reader() {
    let desk = Desk::new();
    fs::create_dir(desk.path("folder")).unwrap();
    for out in ["folder", "missing/net"] {
        let refusal = desk.refusal(&format!("train fit no-games --out {out}"));
        assert_in_order(&refusal, &["cannot write", out]);
    }
    desk.copy_released("games");
    let mut fit = desk.command(&format!("{FIT} --epochs 1 --out net")).spawn().unwrap();
    drop(fit.stdout.take());
    assert!(fit.wait().unwrap().success() && desk.path("net").exists());
}

#[test]
fn what_the_first_release_wrote_is_carried_on() {
    let desk = Desk::new();
    desk.copy_released("games");
    desk.copy_released("stopped");
    let log = desk.run(&format!("{FIT} --epochs 2 --out stopped/network"));
    assert!(log.starts_with("epoch 2:"), "{log}");
    let weights = fs::read(desk.path("stopped/network")).unwrap();
    assert!(weights.starts_with(b"FUKUMI-NETWORK\x01"));
}

#[test]
fn files_of_format_version_2_are_carried_on() {
    let desk = Desk::new();
    desk.copy_stored("version-2", "games");
    desk.copy_stored("version-2", "stopped");
    let resumed = desk.run(&format!("{FIT} --table --epochs 2 --out stopped/table"));
    assert!(resumed.starts_with("epoch 2:"), "{resumed}");
    let refined = desk.run(&format!("{FIT} --from stopped/first.weights --epochs 1 --out net"));
    assert!(policy_loss(&refined) < policy_loss(&resumed) / 2.0, "{refined}{resumed}");
}

#[test]
fn probes_are_written_as_version_3_and_its_files_are_carried_on() {
    let desk = Desk::new();
    desk.run("train selfplay --games 100 --nodes 30 --probe-nodes 20 --out probed");
    assert!(fs::read(desk.path("probed/000000.games")).unwrap().starts_with(b"FUKUMI-GAMES\x03"));
    desk.copy_stored("version-3", "games");
    let log = desk.run(&format!("{FIT} --table --epochs 1 --out table"));
    assert!(log.trim().ends_with("on 254 positions"), "{log}");
    desk.copy_stored("version-3", "stopped");
    let log = desk.run(&format!("{FIT} --epochs 2 --out stopped/network"));
    assert!(log.starts_with("epoch 2:") && log.trim().ends_with("on 254 positions"), "{log}");
}

#[test]
fn channels_are_packed_where_they_can_be_and_such_a_fit_is_carried_on() {
    let desk = Desk::new();
    desk.copy_stored("version-3", "games");
    let version = |file| fs::read(desk.path(file)).unwrap()[b"FUKUMI-NETWORK".len()];
    for (widths, wanted) in [("--channels 64", 5), ("--channels 16", 2), ("--region 0", 2)] {
        desk.run(&format!("{FIT} --epochs 1 {widths} --out net"));
        assert_eq!(version("net"), wanted, "{widths}");
    }
    for (store, wanted) in [("version-4", 3), ("version-5", 5)] {
        desk.copy_stored(store, "stopped");
        let log = desk.run(&format!("{FIT} --epochs 2 --out stopped/network"));
        assert!(log.starts_with("epoch 2:"), "{log}");
        assert_eq!(version("stopped/network"), wanted);
        fs::remove_dir_all(desk.path("stopped")).unwrap();
    }
}

#[test]
fn a_packed_network_is_given_overlap_only_if_asked_and_keeps_what_it_knew() {
    let desk = Desk::new();
    desk.copy_released("games");
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/data");
    for (store, name) in [("version-2", "unpacked"), ("version-3", "packed")] {
        fs::copy(stored.join(store).join("network.weights"), desk.path(name)).unwrap();
    }
    let fit = |options| format!("{FIT} --epochs 1 --out net {options}");
    let fresh = desk.run(&format!("{FIT} --epochs 1 --out net"));
    for (options, version) in [("--from packed", 3), ("--from packed --overlap", 5)] {
        let log = desk.run(&fit(options));
        assert!(policy_loss(&log) < 0.8 * policy_loss(&fresh), "{log}{fresh}");
        assert_eq!(fs::read(desk.path("net")).unwrap()[b"FUKUMI-NETWORK".len()], version);
    }
    assert_in_order(&desk.refusal(&fit("--from unpacked --overlap")), &["--overlap", "packed"]);
    assert_in_order(&desk.refusal(&fit("--overlap")), &["--from"]);
}

#[test]
fn the_loop_shares_its_games_promotes_by_its_match_and_resumes() {
    let desk = Desk::new();
    let command = "train loop --out run --games 200 --nodes 1 --deep-nodes 50 --rounds 2 --window 1 \
        --match-games 100 --match-nodes 1 --generations 1";
    let second_shard = desk.command(&format!("{command} --shard 2/2")).spawn().unwrap();
    let log = desk.run(&format!("{command} --shard 1/2"));
    let verdict = log.lines().last().unwrap();
    let heard = String::from_utf8(second_shard.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(heard.lines().last(), Some(verdict));

    let read = |file: &str| fs::read(desk.path("run").join(file)).unwrap();
    let winner = if verdict.ends_with("promoted") { "network-2" } else { "network-0" };
    assert!(read("best.weights") == read(winner) && read("network-2") != read("network-1"));
    assert!(read("games-1/000001.games").starts_with(b"FUKUMI-GAMES\x02"));
    desk.run("train fit run/games-2 --from run/network-1 --epochs 1 --out run/by-hand");
    assert!(read("by-hand") == read("network-2"));
    assert_eq!(desk.run(command).trim(), verdict);
    let refusal = desk.refusal(&format!("{command} --weights run/network-1"));
    assert_in_order(&refusal, &["run began with other --weights"]);
}

#[test]
fn a_killed_fit_resumes_to_the_same_weights() {
    let desk = Desk::new();
    desk.copy_released("games");
    let fit = |out| format!("{FIT} --epochs 6 --out {out}");
    desk.run(&fit("straight"));
    desk.kill_at(&fit("resumed"), "epoch 1:");
    assert_in_order(&desk.refusal(&(fit("resumed") + " --hidden 64")), &["resume", "hidden 32"]);
    let log = desk.run(&fit("resumed"));
    assert!(!log.contains("epoch 1:"), "it started again:\n{log}");
    let mut weights = fs::read(desk.path("resumed")).unwrap();
    assert!(weights == fs::read(desk.path("straight")).unwrap());

    weights[1000] ^= 1;
    fs::write(desk.path("damaged"), weights).unwrap();
    assert_in_order(
        &desk.refusal("train selfplay --weights damaged --out more"),
        &["damaged", "checksum"],
    );
}

/// The numbers of each family's network in a file of version 6, if all have the same widths.
fn family_networks(file: &[u8]) -> Vec<&[u8]> {
    let body = &file.strip_prefix(b"FUKUMI-NETWORK\x06").unwrap()[..file.len() - 19];
    body.chunks(body.len() / 4).collect()
}

/// How far the numbers of a network moved in all, from one body of a weight file to another.
fn distance(before: &[u8], after: &[u8]) -> u32 {
    const VERSION_AND_WIDTHS: usize = 5;
    let number = |bytes: &[u8]| i16::from_le_bytes([bytes[0], bytes[1]]);
    let [before, after] = [before, after].map(|it| it[VERSION_AND_WIDTHS..].chunks(2).map(number));
    before.zip(after).map(|(old, new)| u32::from(old.abs_diff(new))).sum()
}

#[test]
fn a_file_of_families_is_refined_more_gently_than_one_network_for_all() {
    let desk = Desk::new();
    for family in ["small", "renju"] {
        desk.run(&format!("train selfplay --games 100 --nodes 1 --family {family} --out {family}"));
    }
    desk.run("train fit renju --epochs 1 --out common");
    // This leaves the small network as it is, so both fits below start from the same one.
    desk.run("train fit renju --epochs 1 --from common --by-family --out families");
    let small = |file: &str| family_networks(&fs::read(desk.path(file)).unwrap())[0].to_vec();
    let [brisk, gentle] = ["common", "families"].map(|from| {
        desk.run(&format!("train fit small --epochs 4 --from {from} --by-family --out refined"));
        distance(&small("families"), &small("refined"))
    });
    assert!(0 < gentle && gentle < brisk, "{gentle} against {brisk}");
}

#[test]
fn each_family_learns_from_its_own_games_and_one_with_none_keeps_its_network() {
    let desk = Desk::new();
    for family in ["renju", "LARGE"] {
        desk.run(&format!("train selfplay --games 100 --nodes 1 --family {family} --out {family}"));
    }
    desk.run("train fit renju --epochs 1 --out common");
    let log = desk.run("train fit renju --epochs 1 --from common --by-family --out first");
    assert!(log.starts_with("family renju: 100 games") && log.lines().count() == 2, "{log}");
    desk.run("train fit renju --epochs 1 --from common --out alone");
    desk.run("train fit LARGE --epochs 1 --from first --out second");
    let files = ["common", "alone", "first", "second"].map(|it| fs::read(desk.path(it)).unwrap());
    let [common, alone] = [0, 1].map(|at| &files[at][b"FUKUMI-NETWORK".len()..files[at].len() - 4]);
    assert!(family_networks(&files[2]) == [common, common, alone, common]);
    let second = family_networks(&files[3]);
    assert!(second[1] != common && second == [common, second[1], alone, common]);

    let play = "train selfplay --games 100 --nodes 1 --out renju";
    assert_in_order(&desk.refusal(play), &["family renju"]);
    assert_in_order(&desk.refusal(&format!("{play} --family go")), &["go", "small, large"]);
    assert_in_order(&desk.refusal("train fit renju --by-family --out third"), &["--from"]);
}

#[test]
fn a_killed_fit_of_families_resumes_without_fitting_any_again() {
    let desk = Desk::new();
    desk.copy_released("games");
    desk.run(&format!("{FIT} --epochs 1 --out common"));
    let fit = |out| format!("{FIT} --epochs 2 --from common --by-family --out {out}");
    desk.run(&fit("straight"));
    desk.kill_at(&fit("resumed"), "family large");
    let log = desk.run(&fit("resumed"));
    assert!(log.lines().nth(1).unwrap().starts_with("family large"), "{log}");
    assert!(fs::read(desk.path("resumed")).unwrap() == fs::read(desk.path("straight")).unwrap());
    assert!(!desk.path("resumed.small.checkpoint").exists());
}

#[test]
fn a_later_familys_damaged_checkpoint_is_refused_before_any_is_fitted() {
    let desk = Desk::new();
    desk.copy_released("games");
    desk.run(&format!("{FIT} --epochs 1 --out common"));
    fs::write(desk.path("each.large.checkpoint"), "damaged").unwrap();
    let refusal = desk.refusal(&format!("{FIT} --epochs 1 --from common --by-family --out each"));
    assert_in_order(&refusal, &["each.large.checkpoint", "not a checkpoint"]);
    assert!(!desk.path("each.small.checkpoint").exists());
}

#[test]
fn a_later_familys_checkpoint_of_another_fit_is_refused_before_any_is_fitted() {
    let desk = Desk::new();
    desk.copy_released("games");
    desk.run(&format!("{FIT} --epochs 1 --out common"));
    desk.kill_at(&format!("{FIT} --epochs 1000 --out other"), "epoch 1:");
    fs::rename(desk.path("other.checkpoint"), desk.path("each.large.checkpoint")).unwrap();
    let refusal = desk.refusal(&format!("{FIT} --epochs 1 --from common --by-family --out each"));
    assert_in_order(&refusal, &["each.large.checkpoint", "other games, epochs or first weights"]);
    assert!(!desk.path("each.small.checkpoint").exists());
}

#[test]
fn a_fit_goes_on_from_a_network_and_from_nothing_else() {
    let desk = Desk::new();
    desk.copy_released("games");
    let first = desk.run("train fit games --epochs 1 --out first");
    let second = desk.run("train fit games --epochs 1 --from first --summary 96 --out second");
    assert!(policy_loss(&second) < policy_loss(&first), "{first}{second}");

    desk.run("train seed --out seed");
    let refusal = |from| desk.refusal(&format!("train fit games --from {from} --out third"));
    assert_in_order(&refusal("seed"), &["seed", "a table, not a network"]);
    assert_in_order(&refusal("missing"), &["cannot go on from missing"]);
    assert_in_order(&refusal("first --table"), &["--from", "--table"]);
    assert_in_order(&refusal("second --summary 32"), &["only grow", "summary 96"]);
    assert_in_order(&refusal("first --channels 48"), &["48", "multiple of 32"]);
}
