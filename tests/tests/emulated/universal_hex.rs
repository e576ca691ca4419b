//! `gridfall.hex`, as the makers' own library joins and splits it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use gridfall_xtask::{Board, MICROBIT, MICROBIT_V2, build_hex, install};

use crate::rig::image;

const IDS: [(&Board, &str); 2] = [(&MICROBIT, "0x9900"), (&MICROBIT_V2, "0x9903")];

static FILE: LazyLock<PathBuf> = LazyLock::new(|| build_hex().unwrap());

fn library(verb: &str, files: &[(&str, PathBuf)]) -> Vec<u8> {
    let mut node = Command::new("node");
    node.arg(install::node_packages().unwrap().join("universal-hex.mjs")).arg(verb);
    for (id, path) in files {
        node.arg(id).arg(path);
    }
    let output = node.stderr(Stdio::inherit()).output().unwrap();
    assert!(output.status.success());
    output.stdout
}

/// The Intel HEX files that the interface chips of a v1 and a v2 would take from it.
pub static SECTIONS: LazyLock<[PathBuf; 2]> = LazyLock::new(|| {
    IDS.map(|(_, id)| {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("section-{id}.hex"));
        std::fs::write(&path, library("split", &[(id, FILE.clone())])).unwrap();
        path
    })
});

#[test]
fn it_equals_the_librarys_byte_for_byte() {
    let expected = library("join", &IDS.map(|(board, id)| (id, image(board).packed)));
    assert!(std::fs::read(&*FILE).unwrap() == expected);
}
