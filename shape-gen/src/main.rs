//! Explains what a stone on each empty point of a line would make.

use std::array;
use std::process::ExitCode;

use shape_gen::{Classifier, Mark, RULES, RuleSpec, Shape, Window};

const USAGE: &str = "usage: shape-gen LINE [RULE]

LINE is written with X for Black, O for White, . for an empty point and # for a blocked one.
Its ends are the board's edges. RULE is freestyle (the default), standard, renju, caro or
caro-overline.

example: shape-gen ..X.XX..O renju";

fn main() -> ExitCode {
    let arguments: Vec<String> =
        std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into()).collect();
    let explanation = match &arguments[..] {
        [flag] if flag == "--help" || flag == "-h" => Ok(format!("{USAGE}\n")),
        [line] => explain(line, RULES[0].name),
        [line, rule] => explain(line, rule),
        _ => Err("expected a line and, optionally, a rule".to_owned()),
    };
    match explanation {
        Ok(text) => print!("{text}"),
        Err(cause) => {
            eprintln!("error: {cause}\n\n{USAGE}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

fn explain(line: &str, rule_name: &str) -> Result<String, String> {
    let is_meant = |rule: &&RuleSpec| rule.name.eq_ignore_ascii_case(rule_name);
    let rule = RULES.iter().find(is_meant).ok_or(format!("unknown rule {rule_name:?}"))?;
    let line = line.to_ascii_uppercase();
    if let Some(stray) = line.chars().find(|&symbol| !"XO.#".contains(symbol)) {
        return Err(format!("{stray:?} is not one of X O . #"));
    }
    let [mut black, mut white] = rule.wins.map(Classifier::new);
    let mut text = format!("{:width$}  {:10}  O\n", "", "X", width = line.len());
    for (index, _) in line.match_indices('.') {
        let for_black = format!("{:?}", shape_at(&mut black, &line, index, b'X'));
        let for_white = shape_at(&mut white, &line, index, b'O');
        let (before, after) = (&line[..index], &line[index + 1..]);
        text += &format!("{before}*{after}  {for_black:10}  {for_white:?}\n");
    }
    Ok(text)
}

fn shape_at(classifier: &mut Classifier, line: &str, index: usize, own: u8) -> Shape {
    let mark =
        |offset| match index.checked_add_signed(offset).and_then(|at| line.as_bytes().get(at)) {
            None | Some(b'#') => Mark::Edge,
            Some(b'.') => Mark::Empty,
            Some(&stone) if stone == own => Mark::Own,
            Some(_) => Mark::Enemy,
        };
    let sides = [-1, 1].map(|sign| array::from_fn(|steps| mark(sign * (steps as isize + 1))));
    classifier.shape(Window::new(sides))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Black's shape at the `*` of `line`, as the binary prints it.
    fn black_shape(line: &str, rule: &str) -> String {
        let text = explain(&line.replace('*', "."), rule).unwrap();
        let row = text.lines().find(|row| row.starts_with(line)).unwrap();
        row.split_whitespace().nth(1).unwrap().to_owned()
    }

    #[test]
    fn the_glossary_examples_have_their_shapes() {
        for (line, shape) in [
            ("O.X*.O", "Dead"),
            ("O*....", "One"),
            ("...*...", "OpenOne"),
            ("OX*...", "Two"),
            ("..X..*..", "OpenTwo"),
            ("...X.*...", "WideTwo"),
            ("...X*...", "WidestTwo"),
            ("OXX*..", "Three"),
            (".XX.*.", "OpenThree"),
            ("..XX*..", "WideThree"),
            ("OXXX*.", "Four"),
            (".XXX*.", "OpenFour"),
            ("X.X*X.X", "DoubleFour"),
            ("XXX*XX", "Overline"),
            ("XX*XX", "Five"),
        ] {
            assert_eq!(black_shape(line, "renju"), shape, "{line}");
        }
    }

    #[test]
    fn in_caro_two_five_points_may_be_one_four() {
        assert_eq!(black_shape("O.XXX*.", "standard"), "OpenFour");
        assert_eq!(black_shape("O.XXX*.", "caro"), "Four");
    }

    #[test]
    fn bad_arguments_are_named() {
        assert!(explain("X?", "renju").unwrap_err().contains("'?'"));
        assert!(explain("X.", "go").unwrap_err().contains("\"go\""));
    }
}
