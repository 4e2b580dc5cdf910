//! Each command, as the managers send it.

use fukumi::{Point, Rule, Size};

use crate::support::{Brain, QUICK, board, executable, kinds, point, run, xy};

#[test]
fn about_needs_no_board() {
    let expected = format!(r#"name="Fukumi", version="{}", author=""#, env!("CARGO_PKG_VERSION"));
    let replies = run("ABOUT");
    assert!(replies.len() == 1 && replies[0].starts_with(&expected), "{replies:?}");
}

#[test]
fn it_can_move_first() {
    for request in ["BEGIN", "BOARD / DONE"] {
        assert_eq!(kinds(&run(&format!("{QUICK} / {request}"))), ["OK", "MOVE"]);
    }
}

#[test]
fn it_answers_an_opening_in_any_corner() {
    let mut brain = Brain::start(QUICK);
    for last in [14, 19] {
        for corner in [(0, 0), (0, last), (last, 0), (last, last)].map(|(x, y)| Point::new(x, y)) {
            assert_eq!(brain.ask(&format!("START {}", last + 1)), "OK");
            let reply = brain.ask_move(&format!("TURN {}", xy(corner)));
            assert!(reply != corner && reply.x <= last && reply.y <= last, "{reply}");
        }
    }
}

#[test]
fn every_rule_and_size_is_played_in_lower_case() {
    let mut brain = Brain::start("start 15 / info timeout_turn 2000 / info max_node 300");
    for rule in Rule::ALL.iter().flat_map(|rule| [rule.number(), rule.number() + 2]) {
        for side in Size::MIN_SIDE..=Size::MAX_SIDE {
            let size = Size::square(side).unwrap();
            assert_eq!(brain.ask(&format!("start {side} / info rule {rule}")), "OK");
            let reply = brain.ask_move(&format!("board / {},2 / done", xy(size.center())));
            assert!(size.contains(reply) && reply != size.center(), "rule {rule}, {size}");
        }
    }
}

#[test]
fn a_rectangle_keeps_its_shape_through_restart() {
    let script = "RECTSTART 22,5 / INFO max_node 300 / RESTART / TURN 4,21 / TURN 21,4";
    let replies = run(script);
    assert_eq!(kinds(&replies), ["OK", "OK", "ERROR", "MOVE"]);
    assert!(Size::new(22, 5).unwrap().contains(point(&replies[3])));
}

#[test]
fn takeback_frees_a_point_of_either_side() {
    let mut brain = Brain::start(QUICK);
    let own = xy(brain.ask_move("TURN 7,7"));
    assert_eq!(brain.ask(&format!("TAKEBACK {own}")), "OK");
    assert_eq!(brain.ask("TAKEBACK 7,7"), "OK");
    brain.send("TAKEBACK 7,7 / BEGIN");
    assert_eq!(kinds(&brain.finish()), ["ERROR", "MOVE"]);
}

#[test]
fn play_places_a_stone_and_repeats_it() {
    let replies = run("START 15 / PLAY 3,4 / TURN 3,4 / TAKEBACK 3,4");
    assert_eq!(replies, ["OK", "3,4", "ERROR 3,4 (d5) is occupied", "OK"]);
}

#[test]
fn board_replaces_the_position() {
    let script = format!("{QUICK} / PLAY 9,0 / {} / TAKEBACK 9,0 / TAKEBACK 7,7", board("h8"));
    assert_eq!(kinds(&run(&script)), ["OK", "MOVE", "MOVE", "ERROR", "OK"]);
}

#[test]
fn dead_stones_fill_points_and_a_full_board_has_no_move() {
    let points = Size::square(5).unwrap().points().filter(|&point| point != Point::new(4, 1));
    let dead: String = points.map(|point| format!("{},3 / ", xy(point))).collect();
    let script = format!("START 5 / INFO rule 2 / BOARD / {dead}DONE / BOARD / {dead}4,1,2 / DONE");
    assert_eq!(run(&script), ["OK", "4,1", "ERROR the board is full"]);
}

#[test]
fn info_gets_no_reply() {
    let mut brain = Brain::start(QUICK);
    brain.send_bytes(b"INFO folder C:\\My AI's\\AI data\r\nINFO folder C:\\Hr\xe1\xe8\r\n");
    brain.send("INFO evaluate 3,3 / INFO game_type 1 / INFO novelty / INFO / BEGIN");
    assert_eq!(kinds(&brain.finish()), ["MOVE"]);
}

#[test]
fn case_spacing_and_line_endings_make_no_difference() {
    let clean = run("START 15 / INFO max_node 3000 / BOARD / 7,7,1 / 8,8,2 / DONE / TURN 0,1");
    let mut brain = Brain::launch(&mut executable());
    brain.send_bytes(b"\xEF\xBB\xBF Start\t15 \r\n\r\ninfo  MAX_NODE  3000\rBoard\n");
    brain.send_bytes(b" 7 , 7 , 1\r\n\n8 8 2\ndOnE \nturn 0, 1");
    assert_eq!(brain.finish(), clean);
    assert_eq!(kinds(&clean), ["OK", "MOVE", "MOVE"]);
}

#[test]
fn the_last_message_leads_with_the_move_played() {
    let mut brain = Brain::start(QUICK);
    let played = brain.ask_move(&board("h8i9h9"));
    let words: Vec<_> = brain.messages.last().unwrap().split(' ').collect();
    let labels: Vec<_> = words[1..].iter().step_by(2).take(6).copied().collect();
    assert_eq!(labels, ["depth", "ev", "n", "n/ms", "tm", "pv"]);
    assert_eq!(words[12], played.to_string());
}
