use std::fs::File;

use gridfall_tests::*;

use crate::common::{output, run};

const TIED: &str = "2 4\n.XX.\nXX.X\n1 3 J\n";

#[test]
fn a_grid_reads_without_colour() {
    let expected = "Case 1
.   ←2  ↙1  .
↙3! ↙2  .   X
2x4, pushed J at row 1, column 3 (line 4)
fallen 4, standing 1, waves 3, ties 1
The first tie (!) is at row 2, column 1. The statement promises none.
";
    assert_eq!(output(&["show", "domino"], TIED), expected);
}

#[test]
fn a_swap_is_shown_with_its_run_its_reason_and_the_legal_moves() {
    let shown = output(&["show", "diamond"], DIAMOND_IN);
    let (legal, illegal) = shown.split_once("\nCase 2\n").unwrap();
    assert!(legal.contains(" 3  Y  G [B] Y  Y  G  P  P \n 4  O  W [Y] G"), "{legal}");
    assert!(legal.contains(" 3  Y  G *Y**Y**Y* G  P  P \n 4  O  W [B] G"), "{legal}");
    assert!(legal.contains("Ok! (it makes a run of 3 Y across from row 3, column 3)"));
    assert!(illegal.contains("Illegal move! (it makes no run of three)") && !illegal.contains('*'));

    let moves = diamond::legal_moves(&DIAMOND_IN.lines().take(8).map(Vec::from).collect());
    assert!(legal.contains(&format!("Legal moves: {}\n", moves.len())));
    for (a, b) in moves {
        assert!(legal.contains(&format!("  {} {} {} {}", a.0 + 1, a.1 + 1, b.0 + 1, b.1 + 1)));
    }
    let off = output(&["show", "diamond"], format!("{}0 1 1 1\n", &DIAMOND_IN[..72]));
    assert!(off.contains("Illegal move! (a cell is off the board)"));
}

#[test]
fn one_case_can_be_chosen() {
    for (problem, input) in [("domino", DOMINO_IN), ("diamond", DIAMOND_IN)] {
        let [first, second] = ["1", "2"].map(|n| output(&["show", problem, "--case", n], input));
        assert_eq!(format!("{first}\n{second}"), output(&["show", problem], input));
        let ran = run(&["show", problem, "--case", "3"], input);
        assert_eq!(
            (ran.status, &*ran.stderr),
            (1, "gridfall: error: there is no case 3: <stdin> has 2\n")
        );
    }
}

#[test]
#[cfg(unix)]
fn colour_follows_the_terminal_no_color_and_the_flag() {
    for problem in ["domino", "diamond"] {
        let file = format!("../tests/samples/{problem}.in");
        assert!(!output(&["show", problem, &file], "").contains('\x1b'));
        assert!(output(&["show", problem, &file, "--color=always"], "").contains('\x1b'));
        for (flag, no_color, expected) in
            [("auto", "", true), ("auto", "1", false), ("never", "", false), ("always", "1", true)]
        {
            let mut command = crate::common::command(&["show", problem, &file, "--color", flag]);
            let mut pty = pty::Pty::spawn(command.env("NO_COLOR", no_color));
            assert_eq!(pty.finish_restored(), 0);
            let drawn = pty.screen().contents_formatted();
            assert_eq!(
                drawn.contains("38;5;") || drawn.contains("[30"),
                expected,
                "{flag} {no_color}"
            );
        }
    }
}

/// The size, and for each frame the whole picture so far.
fn animate(input: &str) -> ((usize, usize), Vec<Vec<[u8; 3]>>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("chain.gif");
    assert!(output(&["show", "domino", "--gif", path.to_str().unwrap()], input).contains("fallen"));
    let mut gif = gif::DecodeOptions::new().read_info(File::open(path).unwrap()).unwrap();
    let size = (gif.width().into(), gif.height().into());
    let palette = gif.global_palette().unwrap().as_chunks().0.to_vec();
    let (mut picture, mut frames) = (vec![[0; 3]; size.0 * size.1], Vec::new());
    while let Some(frame) = gif.read_next_frame().unwrap() {
        for (pixel, &index) in picture.iter_mut().zip(frame.buffer.iter()) {
            if Some(index) != frame.transparent {
                *pixel = palette[usize::from(index)];
            }
        }
        frames.push(picture.clone());
    }
    (size, frames)
}

#[test]
fn a_gif_topples_each_domino_in_its_wave() {
    let ((width, _), frames) = animate(TIED);
    let zoom = width / 4;
    let centre = |cell: usize| (cell / 4 * zoom + zoom / 2) * width + cell % 4 * zoom + zoom / 2;
    let falls_in =
        |cell| frames.iter().position(|frame| frame[centre(cell)] != frames[0][centre(cell)]);
    let expected = [None, Some(2), Some(1), None, Some(3), Some(2), None, None];
    assert_eq!(Vec::from_iter((0..8).map(falls_in)), expected);
    assert_eq!((frames.len(), frames[3][centre(4)]), (4, [255; 3]));
}

#[test]
fn a_gifs_frames_and_size_are_bounded() {
    let (size, frames) = animate(&format!("1 4096\n{}\n1 1 E\n", "X".repeat(4096)));
    assert_eq!((size, frames.len()), ((1024, 16), 101));
    assert!(frames[0].iter().zip(&frames[100]).all(|(before, after)| before != after));
}

#[test]
fn a_gif_that_cannot_be_written_is_an_error_and_loses_nothing() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    std::fs::write(path, TIED).unwrap();
    assert_eq!(run(&["show", "domino", path, "--gif", path, "--force"], "").status, 1);
    assert_eq!(run(&["show", "domino", "--gif", path, "--force"], "1 1\n?").status, 1);
    let mut from_stdin = crate::common::command(&["show", "domino", "--gif", path, "--force"]);
    assert!(!from_stdin.stdin(file.reopen().unwrap()).output().unwrap().status.success());
    assert_eq!(run(&["show", "domino", "--gif", "-"], TIED).status, 1);
    assert_eq!(std::fs::read_to_string(path).unwrap(), TIED);
    let ran = run(&["show", "domino", "--gif", "missing/chain.gif"], TIED);
    assert!(ran.status == 1 && ran.stderr.contains("cannot write missing/chain.gif"), "{ran:?}");
}

#[test]
fn every_run_of_a_swap_is_named() {
    let input = format!("RRGRWPOY\nGGRGPOYW\n{}1 3 2 3\n", "OYWPBRGB\nWPBOYBRG\n".repeat(3));
    let words = "Ok! (it makes a run of 4 R across from row 1, column 1, \
        and a run of 4 G across from row 2, column 1)\n";
    assert!(output(&["show", "diamond"], &input).contains(words));
    let json: serde_json::Value = output(&["show", "diamond", "--json"], input).parse().unwrap();
    let second = serde_json::json!({ "gem": "G", "start": [2, 1], "way": "across", "length": 4 });
    assert_eq!((&json["runs"][1], &json["reason"]), (&second, &"run".into()));
}

#[test]
fn a_grid_can_be_cropped_and_written_as_json() {
    let crop = ["show", "domino", "--rows", "2", "--cols", "2-9"];
    assert!(output(&crop, TIED).starts_with("Case 1\n↙2  .   X\n2x4, pushed J"));
    let json = r#"{"case":1,"line":4,"size":[2,4],"push":[1,3],"direction":"J","fallen":4,
        "standing":1,"waves":3,"ties":1,"first_tie":[2,1],"corner":[2,2],"grid":["J.X"],
        "wave":[[2,0,0]]}"#;
    assert_eq!(
        output(&[&crop[..], &["--json"]].concat(), TIED),
        json.replace(['\n', ' '], "") + "\n"
    );
    assert_eq!(output(&["show", "domino", "--json"], DOMINO_IN).lines().count(), 2);

    let ran = run(&["show", "domino", "--rows", "3-4"], TIED);
    assert!(ran.status == 1 && ran.stderr.contains("there is no row 3: the grid is 2x4"));
    for bad in ["0", "3-2", "a", "1-"] {
        assert_eq!(run(&["show", "domino", "--cols", bad], TIED).status, 2);
    }
}

#[test]
#[cfg(unix)]
fn a_terminal_gets_numbered_rows_and_columns() {
    let args =
        ["show", "domino", "../tests/samples/domino.in", "--case=2", "--rows=3-4", "--cols=2-4"];
    assert!(on_a_terminal(&args).starts_with("Case 2\n  2 3 4\n3 . . ↗\n4 ↘ → .\n"));
}

/// All that a run writes to a terminal, which must fit on its screen.
#[cfg(unix)]
fn on_a_terminal(args: &[&str]) -> String {
    let mut pty = pty::Pty::spawn(&crate::common::command(args));
    assert_eq!(pty.finish_restored(), 0);
    pty.screen().contents()
}

#[test]
#[cfg(unix)]
fn a_terminal_gets_the_letter_of_each_arrow() {
    let shown = on_a_terminal(&["show", "domino", "../tests/samples/domino.in", "--case=1"]);
    assert!(shown.contains(": ← W   ↖ V   ↑ N   ↗ Y   → E   ↘ Q   ↓ S   ↙ J\n"), "{shown}");
}

#[test]
#[cfg(unix)]
fn a_terminal_gets_the_board_after_an_illegal_swap_of_neighbours() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let args = ["show", "diamond", file.path().to_str().unwrap()];
    let after = "5  G  B  B  G [P] G  G  R \n 6  G  B  W  P [B] O  R  G";
    std::fs::write(&file, format!("{}5 5 6 5\n", &DIAMOND_IN[..72])).unwrap();
    let shown = on_a_terminal(&args);
    assert!(shown.contains("After it") && shown.contains(after), "{shown}");
    assert!(!output(&args, "").contains("After it"));

    std::fs::write(&file, format!("{}5 5 7 5\n", &DIAMOND_IN[..72])).unwrap();
    assert!(!on_a_terminal(&args).contains("After it"));
}

/// WCAG's relative luminance of a colour in a terminal's cube of 6x6x6.
fn luminance(colour: usize) -> f64 {
    let linear = |step: usize| {
        let level = [0.0, 95.0, 135.0, 175.0, 215.0, 255.0][step % 6] / 255.0_f64;
        if step.is_multiple_of(6) { 0.0 } else { ((level + 0.055) / 1.055).powf(2.4) }
    };
    assert!((16..232).contains(&colour));
    let cube = colour - 16;
    0.2126 * linear(cube / 36) + 0.7152 * linear(cube / 6) + 0.0722 * linear(cube)
}

#[test]
fn every_wave_can_be_read_on_black_and_on_white() {
    let row = format!("1 300\n{}\n1 1 E\n", "X".repeat(300));
    let shown = output(&["show", "domino", "--color=always"], row);
    let codes = shown.split("\x1b[38;5;").skip(1).map(|rest| rest.split_once('m').unwrap().0);
    let mut colours: Vec<usize> = codes.map(|code| code.parse().unwrap()).collect();
    assert_eq!(colours.len(), 300);
    colours.dedup();
    assert!(colours.len() >= 12, "{colours:?}");
    for colour in colours {
        let on_black = (luminance(colour) + 0.05) / 0.05;
        let on_white = 1.05 / (luminance(colour) + 0.05);
        assert!(on_black >= 3.5 && on_white >= 3.5, "{colour}: {on_black}, {on_white}");
    }
}
