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
