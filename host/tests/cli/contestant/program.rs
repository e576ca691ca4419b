//! Solves the problem that its first argument names, with the fault that its second names.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::str::SplitWhitespace;
use std::time::{Duration, Instant};
use std::{env, fs, hint, process, thread};

pub const DOMINO_FAULTS: [&str; 22] = [
    "depth-first",
    "straight-only",
    "right-angles",
    "keeps-direction",
    "topples-twice",
    "swaps-letters",
    "swaps-sides",
    "swaps-push",
    "wraps-rows",
    "wraps-top",
    "skips-first-row",
    "skips-last-column",
    "lone-push-stands",
    "stale-grid",
    "stale-marks",
    "one-case",
    "499-rows",
    "499-columns",
    "byte-positions",
    "ring-of-8000",
    "150000-falls",
    "100000-waves",
];

pub const DIAMOND_FAULTS: [&str; 14] = [
    "first-cell",
    "second-cell",
    "any-distance",
    "diagonals",
    "flat-neighbours",
    "exactly-three",
    "up-to-four",
    "across-only",
    "one-line-only",
    "bent-three",
    "ends-only",
    "wraps-rows",
    "skips-last-row",
    "no-white",
];

/// A process that a failing test leaves behind ends by itself after this.
const ALMOST_FOREVER: Duration = Duration::from_secs(300);

const STEPS: [(i32, i32); 8] =
    [(0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1)];

fn number(words: &mut SplitWhitespace) -> i32 {
    words.next().unwrap().parse().unwrap()
}

fn domino(words: &mut SplitWhitespace, fault: &str) -> String {
    let is = |name| fault == name;
    let letters = if is("swaps-letters") { b"WVNYEJSQ" } else { b"WVNYEQSJ" };
    let at = |row: i32, col: i32| ((row + 1) * 502 + col + 1) as usize;
    let (mut grid, mut marks) = (vec![b'.'; 502 * 502], vec![false; 502 * 502]);
    let mut answers = Vec::new();
    while words.clone().next().is_some() && (answers.is_empty() || !is("one-case")) {
        let (rows, cols) = (number(words), number(words));
        for row in 0..rows {
            grid[at(row, 0)..at(row, cols)].copy_from_slice(words.next().unwrap().as_bytes());
        }
        let (row, col) = (number(words) - 1, number(words) - 1);
        let (row, col) = if is("swaps-push") { (col, row) } else { (row, col) };
        let way = "WVNYEQSJ".find(words.next().unwrap()).unwrap();
        let (height, width) = match fault {
            "swaps-sides" => (cols, rows),
            "stale-grid" => (500, 500),
            "skips-last-column" => (rows, cols - 1),
            "499-rows" => (rows.min(499), cols),
            "499-columns" => (rows, cols.min(499)),
            _ => (rows, cols),
        };
        let turns: &[usize] = match fault {
            "straight-only" => &[0],
            "right-angles" => &[6, 7, 0, 1, 2],
            _ => &[7, 0, 1],
        };
        grid[at(row, col)] = letters[way];
        let (mut queue, mut fallen) = (VecDeque::from([(row, col, way, 1)]), 1);
        let take = if is("depth-first") { VecDeque::pop_back } else { VecDeque::pop_front };
        while let Some((row, col, way, wave)) = take(&mut queue) {
            for next in turns.iter().map(|turn| (way + turn) % 8) {
                let (row, col) = (row + STEPS[next].0, col + STEPS[next].1);
                let (row, col) = match fault {
                    "wraps-rows" => (row + col.div_euclid(cols), col.rem_euclid(cols)),
                    "wraps-top" if row < 0 => (rows - 1, col),
                    "byte-positions" => (row % 256, col % 256),
                    _ => (row, col),
                };
                let top = i32::from(is("skips-first-row"));
                let is_full = is("ring-of-8000") && queue.len() >= 8000
                    || is("150000-falls") && fallen >= 150_000
                    || is("100000-waves") && wave >= 100_000;
                if !(top..height).contains(&row) || !(0..width).contains(&col) || is_full {
                    continue;
                }
                let (cell, next) = (at(row, col), if is("keeps-direction") { way } else { next });
                if grid[cell] == b'X' && !marks[cell] {
                    (grid[cell], marks[cell]) = (letters[next], is("stale-marks"));
                    queue.push_back((row, col, next, wave + 1));
                    fallen += 1;
                } else if is("topples-twice") && grid[cell] != b'.' {
                    grid[cell] = letters[next];
                }
            }
        }
        if is("lone-push-stands") && fallen == 1 {
            grid[at(row, col)] = b'X';
        }
        let line = |row| String::from_utf8_lossy(&grid[at(row, 0)..at(row, cols)]) + "\n";
        answers.push((0..rows).map(line).collect::<String>());
    }
    answers.join("\n")
}

fn diamond(words: &mut SplitWhitespace, fault: &str) -> String {
    let mut answers = String::new();
    while words.clone().next().is_some() {
        let mut board = words.take(8).collect::<String>().into_bytes();
        let [a, b] = [(); 2].map(|()| (number(words) - 1, number(words) - 1));
        let at = |(row, col): (i32, i32)| row * 8 + col;
        board.swap(at(a) as usize, at(b) as usize);
        let gem = |cell @ (row, col): (i32, i32)| {
            let rows = if fault == "skips-last-row" { 7 } else { 8 };
            let is_inside = (0..rows).contains(&row) && (0..8).contains(&col);
            board.get(at(cell) as usize).filter(|_| is_inside || fault == "wraps-rows")
        };
        let has_run = |cell: (i32, i32)| {
            let [west, north, east, south] = [0, 2, 4, 6].map(|way| {
                let after = |n| (cell.0 + n * STEPS[way].0, cell.1 + n * STEPS[way].1);
                (1..8).take_while(|&n| gem(cell).is_some() && gem(after(n)) == gem(cell)).count()
            });
            let (across, down) = (west + 1 + east, north + 1 + south);
            match fault {
                "exactly-three" => across == 3 || down == 3,
                "up-to-four" => (3..5).contains(&across.max(down)),
                "across-only" => across >= 3,
                "one-line-only" => (across >= 3) != (down >= 3),
                "bent-three" => across + down > 3,
                "ends-only" => [west, north, east, south].contains(&2),
                "no-white" if gem(cell) == Some(&b'W') => false,
                _ => across >= 3 || down >= 3,
            }
        };
        let (down, across) = (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
        let are_neighbours = match fault {
            "any-distance" => true,
            "diagonals" => down.max(across) == 1,
            "flat-neighbours" => matches!(at(a).abs_diff(at(b)), 1 | 8),
            _ => down + across == 1,
        };
        let runs = fault != "second-cell" && has_run(a) || fault != "first-cell" && has_run(b);
        answers += if are_neighbours && runs { "Ok!\n" } else { "Illegal move!\n" };
    }
    answers
}

fn this_program(fault: &str) -> process::Command {
    let mut command = process::Command::new(env::current_exe().unwrap());
    command.args(["domino", fault]);
    command
}

/// Starts a child with this fault, whose input is the test's socket.
#[cfg(unix)]
#[expect(clippy::zombie_processes)]
fn fork(fault: &str, socket: &str) {
    let socket =
        std::os::fd::OwnedFd::from(std::os::unix::net::UnixStream::connect(socket).unwrap());
    this_program(fault).stdin(socket).spawn().unwrap();
}

/// Starts a child in a process group of its own and exits, as a daemon's parent does.
#[cfg(unix)]
fn leave_orphan(fault: &str) -> ! {
    std::os::unix::process::CommandExt::process_group(&mut this_program(fault), 0).spawn().unwrap();
    process::exit(0)
}

/// Goes on once the test closes its end of the socket.
#[cfg(unix)]
fn wait_for_test(socket: &str) {
    io::read_to_string(std::os::unix::net::UnixStream::connect(socket).unwrap()).unwrap();
}

/// Works until this process has used so many hundredths of a second of processor time.
#[cfg(target_os = "linux")]
fn work_for(hundredths: usize) {
    let used = || {
        let stat = fs::read_to_string("/proc/self/stat").unwrap();
        let user_and_system = stat.rsplit_once(") ").unwrap().1.split(' ').skip(11).take(2);
        user_and_system.map(|ticks| ticks.parse::<usize>().unwrap()).sum::<usize>()
    };
    while used() < hundredths {}
}

fn hang() {
    thread::sleep(ALMOST_FOREVER);
}

fn spin() {
    let start = Instant::now();
    while start.elapsed() < ALMOST_FOREVER {
        hint::spin_loop();
    }
}

fn hold_megabytes(count: usize) -> Vec<u8> {
    hint::black_box(vec![1; count << 20])
}

/// The faults that come before any answer.
fn misbehave_at_start(fault: &str, input: &str) {
    let diamond_cases = input.lines().count() / 9;
    match fault {
        #[cfg(target_os = "linux")]
        "works-on-each-case" => work_for(diamond_cases),
        "hangs" | "forks-and-hangs" => hang(),
        "dozes" => thread::sleep(Duration::from_millis(1200)),
        "dozes-on-200-cases" if diamond_cases == 200 => thread::sleep(Duration::from_secs(2)),
        "spins" => spin(),
        "child-spins" => drop(this_program("spins").status()),
        "orphan-spins" => {
            this_program("leaves-a-spinner").status().unwrap();
            hang();
        }
        #[cfg(target_os = "linux")]
        "works-in-a-thread" => thread::spawn(|| work_for(4)).join().unwrap(),
        "takes-ever-more" => {
            // It stops at 2 GB, so that a failing test does not exhaust the machine.
            let _held = Vec::from_iter((0..200).map(|_| hold_megabytes(10)));
            hang();
        }
        "takes-103-mb" | "takes-103-mb-and-no-ok" => drop(hold_megabytes(103)),
        "takes-103-mb-and-hangs" => {
            let _held = hold_megabytes(103);
            hang();
        }
        "takes-1-mb-a-case" => drop(hold_megabytes(diamond_cases)),
        "floods" => while io::stdout().write_all(&b"\x1b\0\xff".repeat(999)).is_ok() {},
        "floods-blanks" => while io::stdout().write_all(&[b' '; 999]).is_ok() {},
        "floods-stderr" => while io::stderr().write_all(b"\x07noise\n").is_ok() {},
        "crashes" => {
            eprintln!("\x1b[2Jlast words");
            process::exit(3);
        }
        "crashes-at-length" => {
            eprintln!("ERROR: overflow\n\t#0 in {} main.cpp:12", "scope::".repeat(20));
            eprintln!("{}ABORTING", "shadow bytes\n".repeat(5000));
            process::exit(1);
        }
        "dies-in-a-thread" => {
            eprintln!("Exception in thread\n{}the last frame", "\tat a frame\n".repeat(5));
            process::exit(0);
        }
        "meets-the-end" => {
            eprintln!("Traceback (most recent call last):\nEOFError: EOF when reading a line");
            process::exit(1);
        }
        "overflows" => {
            let chatter = "debug\n".repeat(100);
            eprint!("{chatter}a.c:7:9: runtime error: signed integer overflow\x07\n{chatter}");
        }
        "logs" | "chatters" => eprint!("{input}"),
        _ => {}
    }
}

/// As with `char grid[500][500]`, which has no room for the zero that ends a full row.
fn run_rows_on(answer: &str) -> String {
    let rows = Vec::from_iter(answer.lines());
    let run_on = |first: usize| {
        let full = rows[first..].iter().take_while(|row| row.len() == 500).count();
        rows[first..first + full.max(1)].concat() + "\n"
    };
    (0..rows.len()).map(run_on).collect()
}

/// The faults in the printing of a right answer.
fn misprint(fault: &str, answer: String) -> String {
    match fault {
        "blank-last" => answer + "\n",
        "blank-last-and-no-ok" => answer.replace("Ok!", "Illegal move!") + "\n",
        "blank-first" => format!("\n{answer}"),
        "no-gap" => answer.replace("\n\n", "\n"),
        "wide-gap" => answer.replace("\n\n", "\n\n\n"),
        "no-newline" => answer.trim_end().to_owned(),
        "trailing-blank" => answer.replace('\n', " \n"),
        "crlf" => answer.replace('\n', "\r\n"),
        "prints-arrows" => answer.replace('E', "→"),
        "rows-run-on" => run_rows_on(&answer),
        "499-letters" => answer.lines().map(|row| format!("{row:.499}\n")).collect(),
        "takes-103-mb-and-no-ok" => answer.replace("Ok!", "Illegal move!"),
        "says-done" => answer + "done\n",
        "says-debug" => answer.lines().map(|line| format!("debug\n{line}\n")).collect(),
        "swaps-case" => answer.replace("Ok!", "OK!").replace('E', "e"),
        // As Node does at `process.exit`, it loses the end of what it writes to a pipe.
        #[cfg(unix)]
        "needs-a-file" if !fs::metadata("/dev/stdout").unwrap().is_file() => String::new(),
        "answers-twice" => answer.repeat(2),
        "crashes-midway" => answer[..answer.len() / 2].to_owned(),
        "wrong-then-crashes" | "chatters" => {
            answer.replace('E', "X").replace("Ok!", "Illegal move!")
        }
        _ => answer,
    }
}

pub fn main() {
    let args: Vec<String> = env::args().collect();
    let fault = args[2].as_str();
    // The test's socket, or its log of runs.
    let path = args.get(3).map_or("", String::as_str);
    match fault {
        "reads-nothing" => return,
        #[cfg(unix)]
        "forks" | "forks-and-hangs" => fork("holds-socket", path),
        #[cfg(unix)]
        "forks-twice-and-hangs" => {
            fork("leaves-a-holder", path);
            hang();
        }
        #[cfg(unix)]
        "forks-and-hangs-up" => {
            fork("holds-socket", path);
            let script = format!("kill -HUP {}", std::os::unix::process::parent_id());
            process::Command::new("sh").args(["-c", &script]).status().unwrap();
            hang();
        }
        #[cfg(unix)]
        "leaves-a-holder" => leave_orphan("holds-socket"),
        #[cfg(unix)]
        "leaves-a-spinner" => leave_orphan("spins"),
        #[cfg(unix)]
        "waits-for-test" => wait_for_test(path),
        // Its input is the test's socket.
        "holds-socket" => hang(),
        "byte-positions" if !path.is_empty() => {
            fs::File::options().append(true).open(path).unwrap().write_all(b"ran\n").unwrap();
        }
        _ => {}
    }
    let input = io::read_to_string(io::stdin()).unwrap();
    misbehave_at_start(fault, &input);

    let solve = if args[1] == "domino" { domino } else { diamond };
    print!("{}", misprint(fault, solve(&mut input.split_whitespace(), fault)));
    io::stdout().flush().unwrap();
    match fault {
        "crashes-at-end" | "wrong-then-crashes" => process::exit(3),
        "crashes-midway" if input.lines().count() > 3 => process::exit(3),
        "throws-at-end" => panic!("there is no next case"),
        "spins-at-end" => spin(),
        "hangs-at-end" => hang(),
        _ => {}
    }
}
