//! The commands of Yixin-Board, as it sends them.

use std::collections::HashSet;

use fukumi::{Point, Size};

use crate::support::{Brain, QUICK, QUIET_OPENING, board, field, kinds, point, run, xy};

/// With Black to move, h8 is a double three.
const DOUBLE_THREE: &str = "f8d8g8a1h6c1h7e1";

fn realtime(brain: &Brain) -> Vec<&str> {
    brain.messages.iter().filter_map(|line| line.strip_prefix("MESSAGE REALTIME ")).collect()
}

#[test]
fn setting_up_gets_one_ok_and_no_move() {
    let mut brain = Brain::start("yxshowinfo / start 15 15");
    brain.send("INFO hash_size 65536 / INFO max_node -1 / yxboard / 7,7,2 / done / yxstop");
    brain.send("INFO caution_factor 1 / INFO thread_num 4 / yxhashclear / yxblockreset");
    assert_eq!(brain.finish(), [""; 0]);
    assert_eq!(brain.messages, ["MESSAGE INFO MAX_THREAD_NUM 1", "MESSAGE INFO MAX_HASH_SIZE 20"]);
}

#[test]
fn yxboard_replaces_the_position() {
    let script =
        format!("{QUICK} / PLAY 9,0 / yxboard / 7,7,2 / done / TAKEBACK 9,0 / TAKEBACK 7,7");
    assert_eq!(kinds(&run(&script)), ["OK", "MOVE", "ERROR", "OK"]);
}

#[test]
fn on_a_rectangle_pairs_give_the_row_first_and_letters_match_the_board() {
    let mut brain = Brain::start("yxshowinfo / start 20 6");
    assert_eq!(kinds(&[brain.ask("turn 19,0")]), ["ERROR"]);
    let four = "board / 1,19,1 / 1,18,1 / 1,17,1 / 1,16,1 / done";
    assert_eq!(brain.ask(four), "1,15");
    assert_eq!(field(brain.messages.last().unwrap(), "pv"), Some("p5"));
}

#[test]
fn fouls_are_listed_when_black_is_to_move_in_renju() {
    let mut brain = Brain::start(QUICK);
    let mut fouls =
        |rule, moves| brain.ask(&format!("INFO rule {rule} / yx{} / yxshowforbid", board(moves)));
    assert_eq!(fouls(4, DOUBLE_THREE), "FORBID 0707.");
    assert_eq!(fouls(4, "e8a1g8c1i8e1k8g1a11i1b11k1c11m1e11o1f11o3"), "FORBID 07070310.");
    assert_eq!(fouls(4, "f8d8g8a1h6c1h7"), "FORBID .");
    assert_eq!(fouls(0, DOUBLE_THREE), "FORBID .");
}

#[test]
fn fouls_follow_the_engines_own_move() {
    let mut brain = Brain::start(&format!("{QUICK} / INFO rule 4"));
    let before = board("f8d8g8a1h6c1h7");
    assert_eq!(brain.ask(&format!("yx{before} / PLAY 4,0")), "4,0");
    assert_eq!(brain.ask("yxshowforbid"), "FORBID 0707.");
    assert_eq!(brain.ask("TAKEBACK 4,0"), "OK");
    assert_eq!(brain.ask("yxshowforbid"), "FORBID .");
}

#[test]
fn nbest_scores_different_candidates_and_plays_the_best() {
    let mut brain = Brain::start("START 15 / INFO rule 4 / INFO max_depth 4");
    let played = brain.ask_move("yxboard / 7,7,1 / 7,6,2 / 8,6,1 / 6,8,2 / done / yxnbest 3");
    let [.., first, second, third, last] = &brain.messages[..] else { panic!("too few messages") };
    let lines = [first, second, third];
    assert_eq!(lines.map(|line| field(line, "multipv").unwrap()), ["1", "2", "3"]);
    assert!(lines.iter().all(|line| field(line, "ev").is_some()));
    assert_eq!(HashSet::from(lines.map(|line| field(line, "pv"))).len(), 3);
    for line in [first, last] {
        assert_eq!(field(line, "pv"), Some(played.to_string().as_str()));
    }
    assert_eq!(brain.ask(&format!("TAKEBACK {}", xy(played))), "OK");
    assert_eq!(brain.finish(), [""; 0]);
}

#[test]
fn nbest_after_the_engines_move_is_for_the_other_side() {
    let mut brain = Brain::start(QUICK);
    let one_end = brain.ask(&board("h8a1i8c1j8e1k8"));
    let other_end = brain.ask("yxnbest 2");
    assert_eq!(HashSet::from([&*one_end, &*other_end]), ["6,7", "11,7"].into());
    assert_eq!(field(brain.messages.last().unwrap(), "ev"), Some("+M1"));
}

#[test]
fn blocked_points_outlive_start_until_they_are_restored() {
    let mut brain = Brain::start(QUICK);
    let mut choice = |change| {
        assert_eq!(brain.ask(&format!("{change} / start 15 15")), "OK");
        brain.ask(&board("h8h9i8i9j8j9k8k9"))
    };
    assert_eq!(choice("yxblock / 6,7 / done"), "11,7");
    assert!(!["6,7", "11,7"].contains(&choice("yxblock / 11,7 / 21,21 / done").as_str()));
    assert_eq!(choice("yxblockundo / 6,7 / 0,0 / done"), "6,7");
    assert_eq!(choice("yxblockreset / yxblock / 6,7 / done"), "11,7");
}

#[test]
fn with_all_but_one_point_blocked_it_plays_that_and_with_all_it_still_moves() {
    let points = Size::square(15).unwrap().points().filter(|&point| point != Point::new(0, 14));
    let blocks: String = points.map(|point| format!("yxblock / {} / done / ", xy(point))).collect();
    let mut brain = Brain::start(QUICK);
    assert_eq!(brain.ask(&format!("{blocks}BEGIN")), "0,14");
    brain.ask_move("TURN 7,7");
    assert!(brain.messages.iter().any(|line| line.contains("every legal move is blocked")));
}

#[test]
fn tables_outlive_start_until_they_are_cleared() {
    let mut brain = Brain::start("yxshowinfo / start 20 20 / INFO max_depth 5");
    let [fresh, again, cleared] = ["", "", "yxhashclear"].map(|clear| {
        assert_eq!(brain.ask(&format!("{clear} / start 20 20")), "OK");
        brain.ask_move(QUIET_OPENING);
        field(brain.messages.last().unwrap(), "n").unwrap().to_owned()
    });
    assert!(fresh != again && fresh == cleared, "{fresh}, {again}, {cleared}");
}

#[test]
fn realtime_messages_come_on_request() {
    let mut brain = Brain::start(&format!("yxshowinfo / {QUICK}"));
    brain.ask_move(&board("h8i9"));
    assert_eq!(realtime(&brain), [""; 0]);

    let played = brain.ask(&format!("info show_detail 1 / {}", board("h8i9h9")));
    let [.., refresh, best, value, line, start, end] = realtime(&brain)[..] else { panic!() };
    let expected = format!("REFRESH; BEST {played}; POS {played}; DONE {played}");
    assert_eq!([refresh, best, start, end].join("; "), expected);
    assert_eq!(field(value, "VAL"), field(brain.messages.last().unwrap(), "ev"));
    assert_eq!(field(line, "PV").map(point), Some(point(&played)));
}

#[test]
fn a_losing_move_is_marked() {
    let mut brain = Brain::start(&format!("info show_detail 1 / {QUICK}"));
    let played = brain.ask(&board("h8a1i8c1j8e1k8"));
    let messages = realtime(&brain);
    assert_eq!(messages.last(), Some(&format!("LOSE {played}").as_str()));
    assert!(messages.contains(&"VAL -29998"), "{messages:?}");
}
