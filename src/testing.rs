//! Seeded random positions, and plain answers about them that use only the referee.

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use crate::game::referee::{self, Verdict};
use crate::game::{Cell, Color, DIRECTIONS, Point, Position, Rule, Size};

/// `count` positions in each rule with no five on the board, on boards of up to `max_side`.
/// The stones crowd together and favour lines, so that threats and fouls are common.
pub fn positions(seed: u64, count: usize, max_side: usize) -> impl Iterator<Item = Position> {
    let mut rng = StdRng::seed_from_u64(seed);
    let rules = Rule::ALL.iter().flat_map(move |&rule| std::iter::repeat_n(rule, count));
    rules.map(move |rule| crowded_position(rule, max_side, &mut rng))
}

fn crowded_position(rule: Rule, max_side: usize, rng: &mut StdRng) -> Position {
    let [width, height] = [(); 2].map(|()| rng.random_range(Size::MIN_SIDE..=max_side));
    let size = Size::new(width, height).unwrap();
    let mut position = Position::new(rule, size);
    let focus = Point::new(rng.random_range(0..width as u8), rng.random_range(0..height as u8));
    let (radius, black_share) = (rng.random_range(3..=5), rng.random_range(0.35..0.8));
    for _ in 0..rng.random_range(8..60) {
        let [dx, dy] = [(); 2].map(|()| rng.random_range(-radius..=radius));
        let point = size.offset(focus, dx, dy).filter(|&point| position.cell(point) == Cell::Empty);
        let Some(point) = point else { continue };
        let color = if rng.random_bool(black_share) { Color::Black } else { Color::White };
        if rng.random_ratio(1, 60) {
            position.block(point).unwrap();
        } else if referee::judge(&position, point, color) == Verdict::Continues {
            position.put(point, color).unwrap();
        }
    }
    position.set_to_move(if rng.random() { Color::Black } else { Color::White });
    position
}

/// `position` with one more stone.
pub fn with_stone(position: &Position, point: Point, color: Color) -> Position {
    let mut next = position.clone();
    next.put(point, color).unwrap();
    next
}

/// The points where `color` wins at once.
pub fn five_points(position: &Position, color: Color) -> Vec<Point> {
    let wins = |&point: &Point| referee::judge(position, point, color) == Verdict::Wins;
    position.empty_points().filter(wins).collect()
}

/// The empty points on the four lines through `point`, as far as five steps away.
pub fn in_line_with(position: &Position, point: Point) -> impl Iterator<Item = Point> {
    let steps = DIRECTIONS.into_iter().flat_map(|(dx, dy)| (-5..=5).map(move |n| (dx * n, dy * n)));
    let points = steps.filter_map(move |(dx, dy)| position.size().offset(point, dx, dy));
    points.filter(|&point| position.cell(point) == Cell::Empty)
}

/// Whether neither side can win at once.
pub fn is_calm(position: &Position) -> bool {
    Color::BOTH.iter().all(|&color| five_points(position, color).is_empty())
}
