//! What is refused before the program runs.

use std::{env, fs};

use gridfall_tests::*;

use super::check;
use crate::common::{command, run, run_command};

#[test]
fn a_program_is_never_blamed_for_its_input() {
    let run_on_board = DIAMOND_IN.replacen("PBPOWBGW", "PPPOWBGW", 1);
    for (problem, stdin, cause) in [
        ("domino", "2 3\n.XX\nXX.\n1 3 J\n", "<stdin>:3: error: case 1: there must be no tie"),
        ("domino", "1 501\n", "the program was not run"),
        ("domino", "", "has no cases"),
        ("diamond", &run_on_board, "must have no run"),
    ] {
        let ran = check(&[problem, "-"], "crashes", stdin);
        assert!(ran.status == 3 && ran.stdout.is_empty() && ran.stderr.contains(cause), "{ran:?}");
    }
    let loose = DOMINO_IN.to_lowercase().replace('\n', "\r\n\r\n");
    assert_eq!(check(&["domino", "-"], "none", &loose).status, 0);
}

#[test]
fn bad_commands_and_options_are_refused() {
    let ran = run(&["check", "domino", "--", "no such\x1b program"], "");
    assert!(ran.status == 3 && ran.stderr.contains("cannot run no such\\u{1b} program"), "{ran:?}");
    assert!(ran.stderr.contains("no shell"));
    for limit in ["0", "-1", "nan", "2s"] {
        for option in ["--time-limit", "--memory-limit"] {
            assert_eq!(check(&["domino", &format!("{option}={limit}")], "none", "").status, 2);
        }
    }
}

#[test]
fn an_input_that_cannot_be_read_is_not_the_programs_failure() {
    let ran = check(&["domino", "missing.in"], "none", "");
    assert!(ran.status == 3 && ran.stderr.contains("cannot open missing.in"), "{ran:?}");
}

#[test]
fn forgotten_dashes_are_named() {
    for args in [&["check", "domino", "./a.out"][..], &["check", "domino", "python3", "-u", "a.py"]]
    {
        let ran = run(args, "");
        assert!(ran.status == 2 && ran.stderr.contains("put -- before your program"), "{ran:?}");
    }
}

#[test]
fn a_source_file_is_not_a_program() {
    let folder = tempfile::tempdir().unwrap();
    for (name, help) in [("a.cpp", "compile it"), ("./b.c", "compile it"), ("a.py", "python3 a.py")]
    {
        fs::write(folder.path().join(name), "source").unwrap();
        let ran = run_command(command(&["check", "domino", "--", name]).current_dir(&folder), "");
        assert!(ran.status == 3 && ran.stderr.contains(help), "{ran:?}");
    }
}

#[test]
fn no_input_and_no_file_of_the_command_is_saved_over() {
    let folder = tempfile::tempdir().unwrap();
    let mine = folder.path().join("bin/mine");
    fs::create_dir(folder.path().join("bin")).unwrap();
    fs::write(&mine, DOMINO_IN).unwrap();
    #[cfg(unix)]
    fs::set_permissions(&mine, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    fs::hard_link(&mine, folder.path().join("a link")).unwrap();
    // The usual folders stay on the search path, where Wine finds a library that the command needs.
    let mut folders = vec![folder.path().join("bin")];
    folders.extend(env::split_paths(&env::var_os("PATH").unwrap()));
    let search_path = env::join_paths(folders).unwrap();
    for rest in [
        &["bin/mine", "--", "absent"][..],
        &["a link", "--", "absent"],
        &["-", "--", "absent"],
        &["--", "./bin/mine"],
        #[cfg(unix)]
        &["--", "mine"],
        &["--", "absent", "bin/../bin/mine"],
        &["--", "absent", "--file=bin/mine"],
        &["--", "absent", "-c", "python3 bin/mine|cat"],
        &["--", "absent", "-c", "python3 'a link'"],
    ] {
        let mut check = command(&["check", "domino", "--save", "bin/mine", "--force"]);
        check.args(rest).current_dir(&folder).env("PATH", &search_path);
        let ran = check.stdin(fs::File::open(&mine).unwrap()).output().unwrap();
        let stderr = String::from_utf8(ran.stderr).unwrap();
        assert!(stderr.contains("would be overwritten"), "{rest:?}: {stderr}");
        assert_eq!(ran.status.code(), Some(3));
        assert_eq!(fs::read_to_string(&mine).unwrap(), DOMINO_IN);
    }
}
