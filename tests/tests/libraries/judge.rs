//! The parsers: every accepted form, every error, and any cut into chunks.

use gridfall_core::domino::Chain;
use gridfall_core::judge::{ErrorKind, Parser};
use gridfall_tests::parse::{self, Parsed, Problem, split_everywhere};
use gridfall_tests::*;

const SAMPLES: [(Problem, &str, &str); 2] =
    [(parse::domino, DOMINO_IN, DOMINO_ANS), (parse::diamond, DIAMOND_IN, DIAMOND_ANS)];

fn forms(clean: &str) -> Vec<String> {
    let each_line = |change: &dyn Fn(usize, &str) -> String| -> String {
        clean.lines().enumerate().map(|(i, line)| change(i, line)).collect()
    };
    let spread = |line: &str| line.chars().map(|c| format!("{c} ")).collect::<String>();
    let mut forms = vec![
        clean.to_owned(),
        clean.trim_end().to_owned(),
        clean.to_lowercase(),
        each_line(&|i, line| format!("{line}{}", ["\n", "\r", "\r\n"][i % 3])),
        each_line(&|_, line| format!(" \t{line}\u{a0}\u{3000} \n")),
        each_line(&|_, line| spread(line) + "\n"),
        format!("\u{feff}Sample Input\r\n\r\n{}\x1a", clean.to_lowercase().trim_end()),
    ];
    let cut = clean.find("3 S\n").or(clean.find("3 3\n")).unwrap() + 4;
    let (first, second) = clean.split_at(cut);
    let wide = |c: char| if c > ' ' { char::from_u32(c as u32 + 0xfee0).unwrap() } else { c };
    forms.extend([
        clean.replace('\n', " "),
        clean.replace('\n', " \t").chars().map(wide).collect(),
        clean.replace(" S", "S").replace(" E", "e"),
        format!("\u{feff}{first}\u{feff}{second}"),
        format!("\u{feff}{}\u{feff}{second}", first.trim_end()),
        format!("Sample Input #1:\n{first}\nsample input 2\n{second}Sample Output 2\n\n\x1b1 1\n"),
        format!("Input\n{clean}Output:\nOk!"),
    ]);
    forms.extend(["\r\n", "\r", "\n\n", "\n \t\n"].map(|end| clean.replace('\n', end)));
    forms.extend(
        ["\t", "\u{a0}", "\u{3000}", ",", ", ", " 0"]
            .map(|gap| clean.replace(' ', gap).replace("0S", "S").replace("0E", "E")),
    );
    let starts = ["\n\n", "\u{feff}", "Sample Input\n", " input \n\n", "SAMPLE\u{a0}INPUT:\n"];
    forms.extend(starts.map(|start| format!("{start}{clean}")));
    forms.extend(["\n\n", "\x1a", "\x1a\r\n"].map(|end| format!("{clean}{end}")));
    forms
}

#[test]
fn every_accepted_form_gives_the_samples_answer() {
    for (problem, input, answer) in SAMPLES {
        for form in forms(input) {
            let parsed = split_everywhere(problem, form.as_bytes());
            assert_eq!((parsed.output.as_str(), parsed.error), (answer, None), "{form:?}");
            assert_eq!(split_everywhere(parse::mixed, form.as_bytes()), parsed);
        }
    }
}

#[test]
fn empty_input_is_no_cases() {
    for (problem, ..) in SAMPLES {
        for input in ["", " \r\n\n", "\u{feff}", "\x1a", "Input"] {
            assert_eq!(split_everywhere(problem, input.as_bytes()), Parsed::default());
        }
    }
}

#[track_caller]
fn assert_error(problem: Problem, input: impl AsRef<[u8]>, kind: ErrorKind, report: &str) {
    let error = split_everywhere(problem, input.as_ref()).error.expect("an error");
    assert_eq!(format!("{}:{}: {error}", error.line(), error.column()), report);
    assert_eq!(error.kind(), kind);
}

#[test]
#[rustfmt::skip]
fn domino_errors_name_place_and_cause() {
    use ErrorKind::*;
    let table: &[(&[u8], _, _)] = &[
        (b"2 3\nXX\n", Unexpected, "2:3: expected 'X' or '.' for row 1, column 3 of 3, found the end of the line"),
        (b"2 3\r\nXXXX", Unexpected, "2:4: expected the row to end after column 3, found 'X'"),
        (b"1 3\rXoX", Unexpected, "2:2: expected 'X' or '.' for row 1, column 2 of 3, found 'o'"),
        (b"1 2\nX,X", Unexpected, "2:2: expected 'X' or '.' for row 1, column 2 of 2, found ','"),
        (b"1 2\n\xc2\xa0\x1b[", Unexpected, "2:2: expected 'X' or '.' for row 1, column 1 of 2, found U+001B"),
        (b"1 1\nX\nX\n", Unexpected, "3:1: expected a row number, found 'X'"),
        (b"1 1\nX\n1 1 Z\n", Unexpected, "3:5: expected a direction (W, V, N, Y, E, Q, S or J), found 'Z'"),
        (b"1 1\nX\n1 1 NE\n", Unexpected, "3:6: expected the end of the line, found 'E'"),
        (b"1\n1\n", Unexpected, "1:2: expected the number of columns, found the end of the line"),
        (b"2 2\nX X X\n", Unexpected, "2:5: expected the row to end after column 2, found 'X'"),
        (b"2 2 XX X\nX\n", Unexpected, "1:9: expected 'X' or '.' for row 2, column 2 of 2, found the end of the line"),
        (b"1 1 X X", Unexpected, "1:7: expected the row to end after column 1, found 'X'"),
        (b"1 1\nX\n1 1 E\nSample\n", Unexpected, "4:1: expected the number of rows, found 'S'"),
        (b"1 1\nInput\n", Unexpected, "2:1: expected 'X' or '.' for row 1, column 1 of 1, found 'I'"),
        ("1 1\n\u{425}".as_bytes(), Unexpected, "2:1: expected 'X' or '.' for row 1, column 1 of 1, found '\u{425}' (U+0425)"),
        ("1 1\n\u{202e}".as_bytes(), Unexpected, "2:1: expected 'X' or '.' for row 1, column 1 of 1, found U+202E"),
        (b"1 1 1\n", Unexpected, "1:5: expected the end of the line, found '1'"),
        (b"1.5 1\n", Unexpected, "1:2: expected a space after the number, found '.'"),
        (b"+1 1\n", Unexpected, "1:1: expected the number of rows, found '+'"),
        (b"1 - 1\n", Unexpected, "1:3: expected the number of columns, found '-'"),
        (b"1 \xff", Unexpected, "1:3: expected the number of columns, found byte 0xFF, which is not UTF-8"),
        (b"1 \xe3\x80", Unexpected, "1:3: expected the number of columns, found byte 0xE3, which is not UTF-8"),
        (b"1\0 \0", Unexpected, "1:2: expected a space after the number, found U+0000 (is this UTF-16 with no byte-order mark?)"),
        (b"Sample Output\n", Unexpected, "1:1: expected the number of rows, found 'S'"),
        (b"\x1a\n1 1", Unexpected, "2:1: expected nothing after Ctrl-Z, found '1'"),
        (b"2", CutOff, "1:2: expected the number of columns, found the end of the input"),
        (b"2 2\nXX\n", CutOff, "3:1: expected 'X' or '.' for row 2, column 1 of 2, found the end of the input"),
        (b"1 2\nX\x1a", CutOff, "2:2: expected 'X' or '.' for row 1, column 2 of 2, found the end of the input"),
        (b"1 1\nX", CutOff, "2:2: expected a row number, found the end of the input"),
        (b"0 1\n", OutOfRange, "1:1: expected 1 to 100 rows, found 0"),
        (b"1 101\n", OutOfRange, "1:3: expected 1 to 100 columns, found 101"),
        (b"65 64\n", OutOfRange, "1:1: expected a grid with rows x (columns + 1) at most 4160, found 65x64, which is too large"),
        (b"1 4294967297\n", OutOfRange, "1:3: expected the number of columns, found a number too large for 32 bits"),
        (b"1 2\nXX\n2 1 E\n", OutOfRange, "3:1: expected a push in rows 1 to 1, found 2"),
        (b"1 2\nXX\n1 -1 E\n", OutOfRange, "3:3: expected a push in columns 1 to 2, found -1"),
        (b"1 2\nX.\n1 2 E\n", NoDomino, "3:1: expected a domino under the push, found an empty cell at row 1, column 2"),
        (DIAMOND_IN.as_bytes(), OtherProblem, "1:1: expected the number of rows, found 'P', which would start Diamond input"),
    ];
    for (input, kind, report) in table {
        assert_error(parse::domino, input, *kind, report);
    }
}

#[test]
#[rustfmt::skip]
fn diamond_errors_name_place_and_cause() {
    use ErrorKind::*;
    let (board, gem) = (&DIAMOND_IN[..72], "expected a gem (R, O, Y, G, B, P or W) for row");
    for (input, kind, report) in [
        ("PBPOWBG\n".into(), Unexpected, format!("1:8: {gem} 1, column 8 of 8, found the end of the line")),
        ("PBPOWBGWW\n".into(), Unexpected, "1:9: expected the row to end after column 8, found 'W'".into()),
        ("SBPOWBGW\n".into(), Unexpected, format!("1:1: {gem} 1, column 1 of 8, found 'S'")),
        ("P\u{412}POWBGW\n".into(), Unexpected, format!("1:2: {gem} 1, column 2 of 8, found '\u{412}' (U+0412)")),
        (format!("{DIAMOND_IN}Inputs\n"), Unexpected, format!("19:1: {gem} 1, column 1 of 8, found 'I'")),
        (format!("{board}1 2 3\n"), Unexpected, "9:6: expected a column number, found the end of the line".into()),
        (format!("{board}1 2 3 4 5\n"), Unexpected, "9:9: expected the end of the line, found '5'".into()),
        (board[..18].into(), CutOff, format!("3:1: {gem} 3, column 1 of 8, found the end of the input")),
        (board.into(), CutOff, "9:1: expected a row number, found the end of the input".into()),
        (format!("{board}1 1 1 2147483648\n"), OutOfRange, "9:7: expected a column number, found a number too large for 32 bits".into()),
        (DOMINO_IN.into(), OtherProblem, format!("1:1: {gem} 1, column 1 of 8, found '2', which would start DomiNo Grid input")),
    ] {
        assert_error(parse::diamond, input, kind, &report);
    }
}

#[test]
fn a_move_off_the_board_is_illegal_and_no_error() {
    // 259 and 65539 would be the legal 3 if they wrapped.
    for numbers in
        ["0 1 1 1", "8 8 8 9", "4 3 -3 3", "4 3 259 3", "4 3 65539 3", "-2147483648 1 1 1"]
    {
        let input = format!("{}{numbers}\n", &DIAMOND_IN[..72]);
        let case = Parser::diamond().feed(&mut input.as_bytes()).unwrap().unwrap();
        assert_eq!((case.is_on_board(), case.answer_line()), (false, "Illegal move!\n"));
    }
}

#[test]
fn random_cases_match_the_models_in_any_chunks() {
    let mut dice = Dice::new(4);
    let dominoes: Vec<_> = (0..600).map(|i| domino::Case::any(&mut dice, [64, 4][i % 2])).collect();
    let diamonds: Vec<_> = (0..5000).map(|_| diamond::Case::any(&mut dice)).collect();
    let problems: [(Problem, _); 2] =
        [(parse::domino, domino::judge(&dominoes)), (parse::diamond, diamond::judge(&diamonds))];
    for (problem, (input, answer)) in problems {
        for input in [input.replace('\n', "\r\n"), input] {
            for size in [1, 7, 80, 1000, usize::MAX] {
                let parsed = problem(&input.as_bytes().chunks(size).collect::<Vec<_>>());
                assert!(parsed.output == answer && parsed.error.is_none(), "chunks of {size}");
            }
        }
    }
}

#[test]
fn an_error_stays_until_reset_and_leaves_a_clean_grid() {
    let mut chain = Chain::<64, 64>::new();
    let mut parser = Parser::domino(&mut chain, 8);
    assert!(parser.feed(&mut &b"1 5\nXXXXX\n1 1 E\n"[..]).unwrap().is_some());
    let error = parser.feed(&mut &b"3 2\nX?"[..]).unwrap_err();
    assert_eq!(parser.feed(&mut DOMINO_IN.as_bytes()), Err(error));
    assert_eq!(parser.finish(), Err(error));
    assert_eq!(parser.chain().text(), b"X.\n..\n..\n");
    parser.reset();
    assert_eq!(parser.feed(&mut DOMINO_IN.as_bytes()).unwrap().unwrap().line, 4);
    assert!(parser.feed(&mut &b"2 3\nX?!\n"[..]).is_err());
    assert_eq!(chain.text(), b"X..\n...\n");
}

#[test]
fn the_mixed_parser_reads_both_problems_in_any_order() {
    let (mut dice, mut input, mut answer, mut gap) =
        (Dice::new(15), String::new(), String::new(), "");
    for _ in 0..60 {
        let (case, output) = if dice.below(2) == 0 {
            answer += std::mem::replace(&mut gap, "\n");
            domino::judge(&[domino::Case::any(&mut dice, 6)])
        } else {
            diamond::judge(&[diamond::Case::any(&mut dice)])
        };
        (input, answer) = (input + &case, answer + &output);
    }
    let parsed = split_everywhere(parse::mixed, input.as_bytes());
    assert_eq!((parsed.output, parsed.error), (answer, None));
}

#[test]
fn the_mixed_parser_takes_commas_before_a_size_as_the_domino_parser_does() {
    let input = format!(",\n,{DOMINO_IN},");
    for problem in [parse::domino, parse::mixed] {
        let parsed = split_everywhere(problem, input.as_bytes());
        assert_eq!((parsed.output.as_str(), parsed.error), (DOMINO_ANS, None));
    }
}

#[test]
fn the_mixed_parser_keeps_to_the_problem_that_a_case_began() {
    let either = "expected a digit (DomiNo Grid) or a letter (Diamond)";
    let gem = "expected a gem (R, O, Y, G, B, P or W) for row 2, column 1 of 8";
    let cell = "expected 'X' or '.' for row 1, column 1 of 8";
    for (input, kind, report) in [
        ("1 1\nX\n1 1 E\n.", ErrorKind::Unexpected, format!("4:1: {either}, found '.'")),
        ("RRGGBBYY\n1 1\n", ErrorKind::Unexpected, format!("2:1: {gem}, found '1'")),
        ("8 8\nRRGGBBYY\n", ErrorKind::Unexpected, format!("2:1: {cell}, found 'R'")),
        ("RRGGBBYY\n", ErrorKind::CutOff, format!("2:1: {gem}, found the end of the input")),
        ("8 8\n", ErrorKind::CutOff, format!("2:1: {cell}, found the end of the input")),
    ] {
        assert_error(parse::mixed, input, kind, &report);
    }
}
