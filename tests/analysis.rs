//! What the engine says of a position: whole lines, proofs, and the ends of games.

use std::cell::Cell;
use std::time::Duration;

use fukumi::{
    Answer, Attack, Color, Engine, Game, Limits, Outcome, Position, Report, Rule, Score, Size,
};

fn position(rule: Rule, side: usize, moves: &str) -> Position {
    Position::parse(rule, Size::square(side).unwrap(), moves).unwrap()
}

fn nodes(count: u64) -> Limits {
    let mut limits = Limits::default();
    limits.nodes = Some(count);
    limits
}

fn search(position: &Position, limits: &Limits) -> Report {
    Engine::new().search(position, limits, || false, |_| {}).unwrap()
}

/// Who wins if `report`'s line is played out.
fn winner(position: &Position, report: &Report) -> Option<Color> {
    let mut game = Game::from_position(position.clone());
    for &point in &report.line {
        assert!(game.is_legal(point), "{point} in {report:?}\n{position}");
        game.play(point).unwrap();
    }
    game.outcome()?.winner()
}

/// The positions of quick games in every rule, which start with an edge for Black.
fn positions_of_games() -> Vec<Position> {
    let openings = ["h8h9i9f11g10l6", "h8i9f6g8h7", "c3e4d6f5", "h8h7j10", "g7i9h9k8"];
    let mut positions = Vec::new();
    for (&rule, opening) in Rule::ALL.iter().flat_map(|rule| openings.map(|it| (rule, it))) {
        let mut game = Game::parse(rule, Size::square(15).unwrap(), opening).unwrap();
        while game.outcome().is_none() && game.moves().len() < 40 {
            positions.push(game.position().clone());
            game.play(search(game.position(), &nodes(300)).best_move()).unwrap();
        }
    }
    positions
}

#[test]
fn lines_are_legal_forced_ones_run_to_the_five_and_proofs_are_the_solvers() {
    let mut limits = nodes(5000);
    limits.lines = 2;
    let (mut proofs, mut claims) = (0, 0);
    for position in positions_of_games() {
        let us = position.to_move();
        for report in Engine::new().analyse(&position, &limits, || false, |_| {}) {
            let expected = match report.score {
                Score::Win(_) => Some(us),
                Score::Loss(_) => Some(!us),
                Score::Estimate(_) => None,
            };
            assert_eq!(winner(&position, &report), expected, "{report:?}\n{position}");
            if report.is_proven && expected == Some(us) {
                let solution =
                    Engine::new().solve(&position, Attack::Vct, &nodes(50_000), || false);
                assert_ne!(solution.answer, Answer::None, "{report:?}\n{position}");
            }
            assert!(expected.is_some() || !report.is_proven);
            proofs += usize::from(report.is_proven);
            claims += usize::from(expected.is_some() && !report.is_proven);
        }
    }
    assert!(proofs > 50 && claims > 5, "{proofs} proofs, {claims} claims");
}

#[test]
fn a_win_that_the_solver_finds_has_its_whole_line() {
    let moves = "h8h9i8g8g9f7e6f10f6g6e8e7d7c6i10i7g7i9c8f5h5j8k9c5d5d6b4f4h6k7l6";
    let position = position(Rule::Renju, 15, &format!("{moves} c4a10b9d4e5c7d3e4"));
    let report = search(&position, &nodes(1_000_000));
    assert_eq!(winner(&position, &report), Some(Color::White), "{report:?}");
}

#[test]
fn an_analysis_looks_behind_a_forced_move_and_a_search_does_not() {
    let position = position(Rule::Freestyle, 15, "h8g8i8h9j8i7k8");
    assert!(search(&position, &nodes(20_000)).nodes < 1000);
    let lines = Engine::new().analyse(&position, &nodes(20_000), || false, |_| {});
    assert!(lines[0].nodes >= 20_000 && lines[0].line.len() > 4, "{lines:?}");
}

#[test]
fn black_with_only_fouls_has_lost_for_the_game_the_search_and_the_solver() {
    let before = position(Rule::Renju, 9, include_str!("data/renju-only-fouls.txt"));
    let (report, d3) = (search(&before, &nodes(1000)), "d3".parse().unwrap());
    assert_eq!((report.score, &report.line[..]), (Score::Win(3), &[d3][..]));
    let solution = Engine::new().solve(&before, Attack::Vct, &nodes(1000), || false);
    assert_eq!(solution.answer, Answer::Win(vec![d3]));
    let mut game = Game::from_position(before);
    game.play(d3).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::OnlyFouls));
}

#[test]
fn no_win_counts_that_ends_after_the_draw() {
    let mut cut_short = 0;
    for position in positions_of_games().into_iter().step_by(3) {
        let (mut engine, mut limits) = (Engine::new(), nodes(3000));
        let unlimited = engine.search(&position, &limits, || false, |_| {}).unwrap().score;
        let (Score::Win(plies) | Score::Loss(plies)) = unlimited else { continue };
        for room in 1..=(plies as usize).min(9) {
            limits.draw_with_points_left = position.empty_points().count() - room;
            let report = engine.search(&position, &limits, || false, |_| {}).unwrap();
            match report.score {
                Score::Win(plies) | Score::Loss(plies) => assert!(plies as usize <= room),
                Score::Estimate(_) => cut_short += 1,
            }
            assert!(report.line.len() <= room, "{report:?}");
            for attack in [Attack::Vcf, Attack::Vct] {
                if let Answer::Win(line) = engine.solve(&position, attack, &limits, || false).answer
                {
                    assert!(line.len() <= room, "{line:?} in {room}\n{position}");
                }
            }
        }
    }
    assert!(cut_short > 50, "{cut_short}");
}

#[test]
fn a_five_on_the_last_move_wins_and_the_move_after_is_a_draw() {
    let three = position(Rule::Renju, 15, "h8a1i8c1j8e1");
    let score = |room: usize| {
        let mut limits = nodes(5000);
        limits.draw_with_points_left = three.empty_points().count() - room;
        search(&three, &limits).score
    };
    assert_eq!(
        [3, 2, 1, 0].map(score),
        [Score::Win(3), Score::Estimate(0), Score::Estimate(0), Score::Win(3)]
    );
}

/// Each look at it takes a millisecond.
fn ticking_clock() -> Duration {
    thread_local!(static LOOKS: Cell<u64> = const { Cell::new(0) });
    LOOKS.set(LOOKS.get() + 1);
    Duration::from_millis(LOOKS.get())
}

#[test]
fn time_limits_are_kept_by_the_callers_clock() {
    let quiet = position(Rule::Freestyle, 20, "b2j10s2b19");
    let ms = |count| Some(Duration::from_millis(count));
    for (turn_time, clock, expected) in [
        (ms(0), None, 0..5),
        (ms(100), None, 100..105),
        (ms(100), ms(3_600_000), 100..105),
        // A move's share is an eighteenth, of which it takes from about half to three and a half.
        (None, ms(1800), 45..355),
    ] {
        let (mut engine, mut limits) = (Engine::new(), Limits::default());
        engine.set_clock(ticking_clock);
        (limits.turn_time, limits.clock) = (turn_time, clock);
        let searched = engine.search(&quiet, &limits, || false, |_| {}).unwrap().elapsed;
        assert!(expected.contains(&searched.as_millis()), "{searched:?} of {limits:?}");
    }
}

#[test]
fn the_empty_board_is_analysed_behind_its_centre() {
    let empty = position(Rule::Freestyle, 15, "");
    let lines = Engine::new().analyse(&empty, &nodes(5000), || false, |_| {});
    let [report] = &lines[..] else { panic!("{lines:?}") };
    assert!(report.best_move() == empty.size().center() && report.line.len() > 2, "{report:?}");
    assert!(report.score > Score::Estimate(0), "{report:?}");
}

#[test]
fn with_time_to_spare_a_lost_side_plays_the_move_that_is_hardest_to_refute() {
    const LOST: [&str; 4] = [
        "h4k5l1k1m3j6k6m5j5i4i7l6m7l5l7k7n4k4k3l3l4n5o5k2",
        "m3k2n3l5m5k3k4j6i5i6j7h8i7k7g5j8h5j5l6k8i8k9k6l8",
        "d6c7b8d8a7b6e9f7e7f8g8e10g6c8f6e6c9d9d10e11f11f5g4g5h5i6h8d5c5i\
         9i7j6g10h9j9k7j8k6k8i8h6h4l8l5j7j10h11i10l10k9i12i5g3c4b3b7a6",
        "m3k2n3l5k4j5k5l4l6k7k8m7l7j9j6i8h7i6i7g7l10h\
         8i9h5n5k6j7f8g8h6i5f6e6f7f5f9f10e8g6d7o4m6",
    ];
    let (mut timed, mut engine) = (Limits::default(), Engine::new());
    timed.turn_time = Some(Duration::from_secs(1));
    engine.set_clock(|| Duration::ZERO);
    let costs = LOST.map(|moves| {
        let lost = position(Rule::Freestyle, 15, moves);
        let resisting = engine.search(&lost, &timed, || false, |_| {}).unwrap();
        [resisting, search(&lost, &nodes(300_000))].map(|report| {
            assert!(matches!(report.score, Score::Loss(_)), "{report:?}");
            let after = position(Rule::Freestyle, 15, &format!("{moves}{}", report.best_move()));
            (0..).map(|round| 500 * 3u64.pow(round)).find(|&count| {
                Engine::new().analyse(&after, &nodes(count), || false, |_| {})[0].score.is_decided()
            })
        })
    });
    assert!(costs.iter().all(|[resisting, longest]| resisting >= longest), "{costs:?}");
    assert!(costs.iter().any(|[resisting, longest]| resisting > longest), "{costs:?}");
}
