//! The browser's board: one HTML file, with the firmware inside it as WebAssembly.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};

use crate::image::write_if_changed;
use crate::toolchain::{self, run};
use crate::{install, root};

/// What `cargo firmware` calls it, and its folder under `firmware/boards`.
pub const NAME: &str = "web";
/// The most bytes that the file may have.
pub const BUDGET: usize = 400_000;
const TARGET: &str = "wasm32-unknown-unknown";

/// Writes `target/firmware/gridfall.html`, and returns its path and size.
pub fn build() -> Result<(PathBuf, usize)> {
    // The chips build the core for speed. A browser is fast enough without, and the page is smaller.
    let for_size = ["--config", r#"profile.release.package.gridfall-core.opt-level="s""#];
    run(toolchain::cross_cargo(NAME, TARGET, "build")?.args(for_size))?;
    let module = fs::read(toolchain::target_dir().join(TARGET).join("release/gridfall_web.wasm"))?;
    let page = toolchain::folder(NAME).join("page");

    let template = fs::read_to_string(page.join("index.html"))?;
    let (mut html, mut rest) = (String::new(), template.as_str());
    while let Some((before, marked)) = rest.split_once("{{") {
        let (name, after) = marked.split_once("}}").context("index.html has an unclosed {{")?;
        html += before;
        html += &match name {
            "firmware" => BASE64_STANDARD.encode(&module),
            "domino.in" | "diamond.in" => {
                fs::read_to_string(root().join("tests/samples").join(name))?
            }
            _ => fs::read_to_string(page.join(name)).with_context(|| format!("no page/{name}"))?,
        };
        rest = after;
    }
    html += rest;

    ensure!(html.len() <= BUDGET, "the page's {} bytes are over budget", html.len());
    let path = root().join("target/firmware/gridfall.html");
    write_if_changed(&path, html.as_bytes())?;
    Ok((path, html.len()))
}

/// Checks the crate's lints, and the types of the page's scripts.
pub fn lint() -> Result<()> {
    run(toolchain::cross_cargo(NAME, TARGET, "clippy")?.args(["--locked", "--", "-D", "warnings"]))?;
    run(install::tsc()?.arg("--project").arg(toolchain::folder(NAME)))
}

/// Plays the page in headless Chromium, and briefly in Firefox.
pub fn test() -> Result<()> {
    build()?;
    let chromium = install::program("chromium", "chromium", "chromium")?;
    let firefox = install::program("firefox", "firefox-esr", "firefox")?;
    let mut node = Command::new("node");
    node.env("GRIDFALL_CHROMIUM", which::which(chromium.get_program())?);
    node.env("GRIDFALL_FIREFOX", which::which(firefox.get_program())?);
    // Each file starts a browser, so they take turns.
    node.args(["--test", "--test-reporter=spec", "--test-concurrency=1"]);
    let folder = install::node_packages()?.join("browser");
    for file in fs::read_dir(&folder)? {
        let name = file?.file_name();
        if name.to_string_lossy().ends_with(".test.mjs") {
            node.arg(name);
        }
    }
    run(node.current_dir(folder))
}
