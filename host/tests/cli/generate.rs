use gridfall_tests::diamond::{self as model, Case, Cell};

use crate::common::{output, run};

fn generate(words: &str) -> String {
    let args: Vec<_> = ["generate"].into_iter().chain(words.split(' ')).collect();
    let ran = run(&args, "");
    assert_eq!((ran.status, ran.stderr.is_empty()), (0, !words.ends_with("--density 100")));
    output(&["validate", args[1]], &ran.stdout);
    ran.stdout
}

#[test]
fn a_seed_is_decimal_hexadecimal_or_fresh_and_told() {
    let seeded = |seed: &str| generate(&format!("diamond --cases 5 --seed {seed}"));
    assert_eq!([seeded("0xfF"), seeded("0XFF")], [seeded("255"), seeded("255")]);
    let [first, second] = [(); 2].map(|()| run(&["generate", "diamond", "--cases=5"], ""));
    assert_ne!(first.stdout, second.stdout);
    assert_eq!(seeded(first.stderr.trim_end().split_once("--seed ").unwrap().1), first.stdout);
    for bad in ["--seed=0x", "--seed=ff", "--seed=0x10000000000000000", "--force"] {
        assert_eq!(run(&["generate", "diamond", "--cases=1", bad], "").status, 2, "{bad}");
    }
}

#[test]
fn a_full_grid_topples_one_domino_and_says_so() {
    let ran = run(&["generate", "domino", "--seed=1", "--cases=1", "--density=100"], "");
    assert!(ran.stderr.contains("only the pushed domino falls") && ran.stderr.contains("--suite"));
    assert_eq!(output(&["domino"], ran.stdout).matches(|c| "WVNYEQSJ".contains(c)).count(), 1);
}

#[test]
fn default_grids_have_their_density_and_topple_a_tenth_of_the_cells() {
    let input = generate("domino --seed 1 --cases 25");
    let answers = output(&["domino"], &input);
    assert_eq!(answers.split("\n\n").count(), 25);
    for grid in answers.split("\n\n") {
        let count = |letters: &str| grid.matches(|c| letters.contains(c)).count();
        assert!(count("WVNYEQSJ") >= 25_000, "{}", count("WVNYEQSJ"));
        assert!(count(".").abs_diff(100_000) < 2500, "{}", count("."));
    }
}

#[test]
fn grids_of_any_shape_and_density_are_valid() {
    for (rows, cols) in [(1, 1), (1, 500), (500, 1), (2, 2), (9, 30)] {
        for density in [1, 30, 90, 100] {
            let shape = format!("--rows {rows} --cols {cols} --density {density}");
            let input = generate(&format!("domino --seed {density} --cases 40 {shape}"));
            assert!(input.starts_with(&format!("{rows} {cols}\n")));
            assert_eq!(input.lines().count(), 40 * (rows + 2));
        }
    }
    for bad in ["--rows=501", "--cols=0", "--density=101", "--density=0.6", "--cases=0"] {
        assert_eq!(run(&["generate", "domino", "--seed=1", "--cases=1", bad], "").status, 2);
    }
}

/// People store seeds in place of files, so these FNV-1a hashes may never change.
#[test]
fn seeds_give_the_pinned_bytes() {
    let hash = |words| {
        let step = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        generate(words).bytes().fold(0x811c_9dc5, step)
    };
    let runs = [
        "domino --seed 7 --cases 2",
        "domino --seed 18446744073709551615 --cases 50 --rows 12 --cols 7 --density 35",
        "diamond --seed 7 --cases 500",
    ];
    assert_eq!(runs.map(hash), [2984328807, 3423164506, 2914048064]);
}

fn parse(lines: &[&str]) -> Case {
    let n: Vec<usize> = lines[8].split(' ').map(|word| word.parse().unwrap()).collect();
    let rows = lines[..8].iter().map(|&row| row.into()).collect();
    Case { rows, a: (n[0] - 1, n[1] - 1), b: (n[2] - 1, n[3] - 1) }
}

fn runs_through(case: &Case, cells: &[Cell]) -> bool {
    model::matched(&model::swapped(&case.rows, case.a, case.b)).iter().any(|at| cells.contains(at))
}

fn is_legal(case: &Case) -> bool {
    model::is_legal(&case.rows, case.a, case.b)
}

#[test]
fn diamond_cases_are_half_legal_and_catch_wrong_solvers() {
    const fn flat((row, col): Cell) -> usize {
        row * 8 + col
    }
    type Solver = fn(&Case) -> bool;
    let wrong: [(&str, Solver); 8] = [
        ("looks at the first cell only", |c| is_legal(c) && runs_through(c, &[c.a])),
        ("looks at the second cell only", |c| is_legal(c) && runs_through(c, &[c.b])),
        ("forgets to check for neighbours", |c| runs_through(c, &[c.a, c.b])),
        ("allows diagonals", |c| {
            c.a.0.abs_diff(c.b.0) <= 1 && c.a.1.abs_diff(c.b.1) <= 1 && runs_through(c, &[c.a, c.b])
        }),
        ("swaps over a row's end", |c| {
            matches!(flat(c.a).abs_diff(flat(c.b)), 1 | 8) && runs_through(c, &[c.a, c.b])
        }),
        ("finds runs over a row's end", |c| {
            let line = vec![model::swapped(&c.rows, c.a, c.b).concat()];
            let is_moved = |&(_, at): &Cell| at == flat(c.a) || at == flat(c.b);
            is_legal(c)
                || model::are_neighbours(c.a, c.b) && model::matched(&line).iter().any(is_moved)
        }),
        ("stops short of the last corner", |c| is_legal(c) && ![c.a, c.b].contains(&(7, 7))),
        ("takes equal colours for legal", |c| {
            is_legal(c)
                || model::are_neighbours(c.a, c.b) && c.rows[c.a.0][c.a.1] == c.rows[c.b.0][c.b.1]
        }),
    ];
    for seed in 1..=3 {
        let input = generate(&format!("diamond --seed {seed} --cases 500"));
        let cases: Vec<_> = Vec::from_iter(input.lines()).chunks(9).map(parse).collect();
        assert!((200..300).contains(&cases.iter().filter(|case| is_legal(case)).count()));
        for (fault, solver) in wrong {
            assert!(cases.iter().any(|case| solver(case) != is_legal(case)), "missed: {fault}");
        }
    }
}
