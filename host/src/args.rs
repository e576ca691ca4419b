//! The command line.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

/// Solves ZOJ 2925 (DomiNo Grid) and ZOJ 1628 (Diamond).
#[derive(Parser)]
#[command(name = "gridfall", version)]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print each grid after its chain reaction
    #[command(after_help = "Example:\n  printf '1 3\\nXXX\\n1 1 E\\n' | gridfall domino")]
    Domino(Files),
    /// Say whether each swap is legal
    #[command(after_help = "Example:\n  gridfall diamond cases.in > cases.ans")]
    Diamond(Files),
}

#[derive(clap::Args)]
pub struct Files {
    /// Judge input; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub paths: Vec<PathBuf>,
}
