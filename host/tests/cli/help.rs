use crate::common::{output, run};

const COMMANDS: [&str; 8] =
    ["domino", "diamond", "show", "play", "validate", "generate", "check", "completions"];

#[test]
fn help_has_an_example_for_each_command() {
    let top = output(&["--help"], "");
    let nested = ["show domino", "show diamond", "generate domino", "generate diamond"];
    for command in COMMANDS.into_iter().chain(nested) {
        let args: Vec<_> = command.split(' ').chain(["--help"]).collect();
        let help = output(&args, "");
        assert!(help.split_once("Example:").unwrap().1.contains(&format!("gridfall {command}")));
    }
    assert!(COMMANDS.iter().all(|command| top.contains(&format!("\n  gridfall {command} "))));
}

#[test]
fn completions_name_every_command() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = output(&["completions", shell], "");
        assert!(COMMANDS.iter().chain(&["kattis"]).all(|word| script.contains(word)), "{shell}");
    }
    assert_eq!(run(&["completions", "cmd"], "").status, 2);
}
