//! The files that `check --save`, `show --gif` and `generate --suite` write.

use std::fs;
use std::path::Path;

use crate::common::{Ran, command, run_command};
use crate::contestant::CONTESTANT;

const INPUT: &str = "1 1\nX\n1 1 E\n";

/// A command that writes one file.
struct Writer {
    args: fn(&[&str]) -> Vec<String>,
    /// How the file starts.
    start: &'static [u8],
    status_if_refused: i32,
}

const WRITERS: [Writer; 2] = [
    Writer {
        args: |file| words(&[&["show", "domino", "--gif"], file]),
        start: b"GIF89a",
        status_if_refused: 1,
    },
    Writer {
        args: |file| {
            let program = ["--", &CONTESTANT, "domino", "reads-nothing"];
            words(&[&["check", "domino", "-", "--save"], file, &program])
        },
        start: INPUT.as_bytes(),
        status_if_refused: 3,
    },
];

fn words(parts: &[&[&str]]) -> Vec<String> {
    parts.concat().into_iter().map(String::from).collect()
}

impl Writer {
    /// `file` has the file's name, and then any options.
    fn run(&self, folder: &Path, file: &[&str]) -> Ran {
        run_command(command(&[]).args((self.args)(file)).current_dir(folder), INPUT)
    }
}

#[test]
fn a_file_is_overwritten_only_with_force() {
    for writer in WRITERS {
        let folder = tempfile::tempdir().unwrap();
        let notes = folder.path().join("notes.txt");
        fs::write(&notes, "mine").unwrap();
        let stderr = "gridfall: error: notes.txt exists; --force overwrites it\n".to_owned();
        let refusal = Ran { status: writer.status_if_refused, stdout: String::new(), stderr };
        assert_eq!(writer.run(folder.path(), &["notes.txt"]), refusal);
        assert_eq!(fs::read(&notes).unwrap(), b"mine");

        assert_eq!(writer.run(folder.path(), &["notes.txt", "--force"]).stderr, "");
        assert!(fs::read(&notes).unwrap().starts_with(writer.start));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn a_path_that_cannot_be_written_is_refused_before_any_work() {
    let folder = tempfile::tempdir().unwrap();
    for writer in WRITERS {
        for path in ["missing/file", "missing/", "."] {
            let ran = writer.run(folder.path(), &[path, "--force"]);
            assert_eq!((ran.status, ran.stdout.as_str()), (writer.status_if_refused, ""));
            assert!(ran.stderr.contains(&format!("cannot write {path}: ")), "{ran:?}");
        }
    }
}

#[test]
#[cfg(unix)]
fn a_link_the_permissions_and_the_owner_outlast_force() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

    for writer in WRITERS {
        let folder = tempfile::tempdir().unwrap();
        let [file, link, new] = ["file", "link", "new"].map(|name| folder.path().join(name));
        let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        fs::write(&file, "mine").unwrap();
        writer.run(folder.path(), &["new"]);
        assert_eq!(mode(&new), mode(&file));

        fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
        // Only root can give the file away. For anyone else, it stays their own.
        let _ = chown(&file, Some(1234), Some(5678));
        let owner = || file.metadata().map(|file| (file.uid(), file.gid())).unwrap();
        let old_owner = owner();
        symlink("file", &link).unwrap();
        writer.run(folder.path(), &["link", "--force"]);
        assert!(link.is_symlink() && fs::read(&file).unwrap().starts_with(writer.start));
        assert_eq!((mode(&file), owner()), (0o640, old_owner));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_mount_needs_no_links_and_no_fsync_but_a_failed_fsync_is_an_error() {
    for writer in WRITERS {
        for (error, is_written) in [("EINVAL", true), ("EOPNOTSUPP", true), ("EIO", false)] {
            let folder = tempfile::tempdir().unwrap();
            let mut strace = crate::common::tool("strace", "strace");
            strace.args(["-o", "calls", "-e", "inject=?link,linkat:error=EPERM"]);
            strace.args(["-e", &format!("inject=fsync,fdatasync:error={error}")]);
            // On x86-64 a plain rename is another call, so this refuses only one with flags.
            #[cfg(target_arch = "x86_64")]
            strace.args(["-e", "inject=renameat2:error=EINVAL"]);
            strace.arg(env!("CARGO_BIN_EXE_gridfall")).args((writer.args)(&["new"]));
            let ran = run_command(strace.current_dir(&folder), INPUT);
            assert_eq!(ran.stderr.contains("cannot write new"), !is_written, "{ran:?}");
            let written = fs::read(folder.path().join("new"));
            assert_eq!(written.is_ok_and(|bytes| bytes.starts_with(writer.start)), is_written);
        }
    }
}

#[test]
#[cfg(unix)]
fn a_device_needs_no_force_even_if_it_leads_to_a_file() {
    for writer in WRITERS {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(writer.run(folder.path(), &["/dev/null"]).stderr, "");

        let [input, log] = ["input", "log"].map(|name| folder.path().join(name));
        fs::write(&input, INPUT).unwrap();
        fs::write(&log, "earlier\n").unwrap();
        let mut command = command(&[]);
        command.args((writer.args)(&["/dev/stdout"])).stdin(fs::File::open(input).unwrap());
        command.stdout(fs::File::options().append(true).open(&log).unwrap()).status().unwrap();
        assert!(fs::read(&log).unwrap().starts_with(&[b"earlier\n", writer.start].concat()));
    }
}

/// Runs the command as if the disk were full after two blocks of each file.
#[cfg(unix)]
fn run_with_small_disk(folder: &Path, args: &[&str], stdin: &str) -> Ran {
    let script = r#"trap '' XFSZ; ulimit -f 2; exec "$@""#;
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, "sh", env!("CARGO_BIN_EXE_gridfall")]).args(args);
    run_command(shell.current_dir(folder), stdin)
}

#[test]
#[cfg(unix)]
fn a_full_disk_leaves_no_part_of_a_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.gif"), "mine").unwrap();
    let row = format!("1 100\n{}\n1 1 E\n", "X".repeat(100));
    for args in [
        &["show", "domino", "--gif", "new.gif"][..],
        &["show", "domino", "--gif", "old.gif", "--force"],
        &["generate", "domino", "--suite", "."],
    ] {
        let ran = run_with_small_disk(folder.path(), args, &row);
        assert!(ran.status == 1 && ran.stderr.contains("cannot write"), "{ran:?}");
    }
    let mut names = Vec::from_iter(fs::read_dir(&folder).unwrap().map(|e| e.unwrap().file_name()));
    names.sort();
    assert_eq!(names, ["01-one-cell.ans", "01-one-cell.in", "old.gif"]);
    assert_eq!(fs::read(folder.path().join("old.gif")).unwrap(), b"mine");
}

#[test]
#[cfg(unix)]
fn a_program_is_not_blamed_for_a_full_disk() {
    let folder = tempfile::tempdir().unwrap();
    let args = ["check", "domino", "-", "--", &CONTESTANT, "domino", "none"];
    let ran = run_with_small_disk(folder.path(), &args, INPUT);
    assert!(ran.status == 3 && ran.stderr.contains("the output in a temporary file"), "{ran:?}");
}

#[test]
#[cfg(unix)]
fn standard_output_gets_a_gif_or_json_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let [input, gif] = ["input", "a.gif"].map(|name| folder.path().join(name));
    fs::write(&input, INPUT).unwrap();
    let show = |path: &Path| command(&["show", "domino", "--gif"]).args([path, &input]).output();
    show(&gif).unwrap();
    assert!(show("/dev/stdout".as_ref()).unwrap().stdout == fs::read(gif).unwrap());

    let args = ["check", "domino", "-", "--json", "--save", "/dev/stdout", "--", "true"];
    let ran = crate::common::run(&args, INPUT);
    assert!(ran.status == 3 && ran.stdout.is_empty(), "{ran:?}");
}

#[test]
fn a_program_that_is_named_without_its_extension_is_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Main.class"), "mine").unwrap();
    let mut check =
        command(&["check", "domino", "--save", "Main.class", "--force", "--", "java", "Main"]);
    let stderr = check.current_dir(folder.path()).output().unwrap().stderr;
    assert!(String::from_utf8_lossy(&stderr).contains("would be overwritten"));
}

#[test]
#[cfg(unix)]
fn a_limit_on_the_size_of_files_is_an_error_that_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("input"), INPUT).unwrap();
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", r#"ulimit -f 0; exec "$0" show domino input --gif a.gif"#]);
    let ran =
        shell.arg(env!("CARGO_BIN_EXE_gridfall")).current_dir(folder.path()).output().unwrap();
    assert!(ran.status.code() == Some(1) && fs::read_dir(folder.path()).unwrap().count() == 1);
}
