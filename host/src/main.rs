//! The `gridfall` command.

fn main() -> std::process::ExitCode {
    gridfall::run()
}
