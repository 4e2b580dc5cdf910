use crate::{Desk, assert_in_order};

/// Black has an open three at move 7 and ignores it, and White's own three then runs to five.
pub const THROWN_AWAY: &str = "h8c3i8d3j8e3o15f3g3b3";

#[test]
fn the_turning_points_are_told() {
    let desk = Desk::new();
    desk.write("game.txt", THROWN_AWAY);
    let parts = [
        "Rule: freestyle (assumed",
        "Result at move 10: White wins with five in a row.",
        "7. Black o15: missed forced win, the game is lost here",
        "falls from 100% to 0%, a forced loss",
        "Black lost the game at move 7, o15.",
    ];
    let output = desk.run("review game.txt --nodes 2000");
    assert_in_order(&output, &parts);
    let win = output.lines().filter_map(|line| line.strip_prefix("    The win: ")).next_back();
    let refusal = desk.refusal(&format!("analyse h8c3i8d3j8e3 {}", win.unwrap()));
    assert_in_order(&refusal, &["Black wins with five"]);
    assert_in_order(&desk.run("review game.txt --time-ms 2"), &parts[..2]);
}

#[test]
fn the_rule_and_its_source_are_stated() {
    let desk = Desk::new();
    desk.write("a.psq", "Piskvorky 20x20, 11:11, 0\n8,8,9\n9,9,9\n8,8,9\nA\nB\n-1\n2,Renju1\n");
    let parts = [
        "A (Black) against B (White)",
        "Rule: renju (from \"Renju1\" in the file), on 20x20.",
        "Black loses by an illegal move 3",
    ];
    assert_in_order(&desk.run("review a.psq --nodes 50"), &parts);
    assert_in_order(&desk.run("review a.psq --nodes 50 --rule 9"), &["caro (from --rule)"]);
    assert_in_order(&desk.refusal("review a.psq --size 15"), &["played on 20x20"]);
}

#[test]
fn a_page_that_cannot_be_written_is_refused_and_the_game_kept() {
    let desk = Desk::new();
    desk.write("game.txt", THROWN_AWAY);
    for (page, cause) in [("./game.txt", "the game itself"), ("no/a.html", "does not exist")] {
        assert_in_order(&desk.refusal(&format!("review game.txt --html {page}")), &[page, cause]);
    }
    assert_eq!(desk.read("game.txt"), THROWN_AWAY);
    assert_in_order(&desk.refusal("review missing.psq"), &["cannot read missing.psq"]);
}

#[test]
fn moves_of_a_set_opening_or_an_opening_rule_are_not_judged() {
    let desk = Desk::new();
    desk.fetch("opening-took-2ms.psq");
    for (game, opening) in [
        ("opening-took-2ms.psq", 6),
        ("h8 i9 f6 j8 g9 h10 g7 i7 --rule renju", 5),
        ("h8 i9 f6 j8 g9 h10 g7 i7", 0),
        ("h8a1i8c1j8e1 --opening-moves 4", 4),
    ] {
        let review = json(&desk.run(&format!("review {game} --nodes 300 --json")));
        assert_eq!(review["opening"], opening, "{game}");
        let points = review["turning_points"].as_array().unwrap();
        assert!(points.iter().all(|at| at["number"].as_u64() > Some(opening)), "{review}");
    }
}

#[test]
fn a_move_that_still_wins_is_no_missed_win() {
    let desk = Desk::new();
    desk.fetch("still-winning.txt");
    let review = desk.run("review still-winning.txt --nodes 300");
    assert_in_order(&review, &["Black lost the game"]);
    assert!(!review.contains("24. White f2: missed"), "{review}");
}

fn json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn a_collection_is_reviewed_into_json_and_sgf() {
    let desk = Desk::new();
    desk.write("games.txt", &format!("h8i9 pass g7\nh8h8h9\n{THROWN_AWAY}\n"));
    let mut command = desk.command("review games.txt --all --json --sgf out.sgf --nodes 2000");
    let output = command.output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_in_order(&errors, &["game 2: ", "move 2 is illegal", "1 of the 3 games"]);
    let reviews: Vec<_> = str::from_utf8(&output.stdout).unwrap().lines().map(json).collect();
    assert_eq!((&reviews[0]["version"], &reviews[1]["game"]), (&1.into(), &3.into()));
    assert_eq!(reviews[0]["moves"][2]["move"], "pass");
    let last = reviews[1]["turning_points"].as_array().unwrap().last().unwrap();
    for (field, value) in
        [("number", "7"), ("kind", "\"missed_win\""), ("decisive", "true"), ("chance", "0.0")]
    {
        assert_eq!(last[field].to_string(), value);
    }

    assert_in_order(&desk.read("out.sgf"), &["B[oo]C[7. Black o15: missed forced win", "BM[2]"]);
    let lines = desk.run("convert out.sgf --game 2 --to pos");
    let win: String =
        last["better"]["line"].as_array().unwrap().iter().flat_map(|it| it.as_str()).collect();
    assert!(lines.starts_with(&format!("{THROWN_AWAY}\nh8c3i8d3j8e3{win}\n")), "{lines}");
}

#[test]
fn a_review_starts_from_set_up_stones_and_counts_rows_as_asked() {
    let desk = Desk::new();
    desk.write("game.sgf", "(;AW[ac:dc]AB[ae:de];W[oo];B[ee];W[nn])");
    let review = desk.run("review game.sgf --nodes 300 --move 2 --rows bottom --html a --sgf b");
    assert_in_order(
        &review,
        &["after move 2 are left out", "1. White o1: missed", "The win: e13\n"],
    );
    assert_in_order(
        &desk.read("a"),
        &["<text>15<", "<text>1<", "The set-up position", "Move 1: White o1"],
    );
    assert_in_order(&desk.read("b"), &["[de]AW[ac]", "PL[W]", "(;W[oo]", "(;W[ec]C[The win: e13]"]);
}

#[test]
fn the_passes_that_end_a_record_are_no_play() {
    let review = Desk::new().run(&format!("review {THROWN_AWAY} pass pass --nodes 50"));
    assert_in_order(&review, &["Result at move 10: White wins", "passes that end the record"]);
    assert!(!review.contains("check the rule"));
}

mod public_data {
    use super::*;

    #[test]
    #[ignore = "needs ../shared/data"]
    fn a_slide_is_named() {
        let desk = Desk::new();
        let game = "../../shared/data/games/renju15-2021/0_1_5_2.psq";
        std::fs::copy(
            std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(game),
            desk.path("game"),
        )
        .unwrap();
        let review = desk.run("review game --nodes 60000 --json");
        let review: serde_json::Value = serde_json::from_str(&review).unwrap();
        let points = review["turning_points"].as_array().unwrap();
        let named = |number: u32| points.iter().find(|point| point["number"] == number);
        for number in [19, 27] {
            assert!(named(number).is_some_and(|point| point["slide"] == true), "{points:#?}");
        }
        // It costs about as much as a blunder, so it may be called one.
        assert!(named(25).is_some(), "{points:#?}");
    }
}
