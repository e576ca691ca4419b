//! Named inputs that cover what people get wrong, and their writing as files.

mod diamond;
mod domino;
mod tree;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::args::Problem;
use crate::case::{Case, Input};
use crate::failure::{Failure, Result, printable_path, tell};
use crate::random::Dice;

/// A name, and how to make its cases.
type Recipe = (&'static str, fn(&mut Dice) -> Result<Vec<Case>>);

fn recipes(problem: Problem) -> impl ExactSizeIterator<Item = (String, Recipe)> {
    let recipes = match problem {
        Problem::Domino => domino::RECIPES,
        Problem::Diamond => diamond::RECIPES,
    };
    recipes.iter().enumerate().map(|(i, &recipe)| (format!("{:02}-{}", i + 1, recipe.0), recipe))
}

/// The suite, small inputs first. Each is made when it is reached.
pub fn inputs(problem: Problem) -> impl ExactSizeIterator<Item = (String, Result<Input>)> {
    let mut dice = Dice::new(0);
    recipes(problem).map(move |(name, (_, make))| {
        (name, make(&mut dice).and_then(|cases| Input::of(problem, &cases)))
    })
}

/// An input of mixed cases, to follow the suite.
pub fn random(problem: Problem, dice: &mut Dice) -> Result<Input> {
    let cases = match problem {
        Problem::Domino => domino::random(dice, 100, 30),
        Problem::Diamond => diamond::random(dice, 200)?,
    };
    Input::of(problem, &cases)
}

/// Writes each input, and its answer with this `extension`. Unless forced, it writes nothing
/// if one of the files is there already.
pub fn write(problem: Problem, folder: &Path, extension: &str, force: bool) -> Result {
    let paths = |name: &str| ["in", extension].map(|kind| folder.join(format!("{name}.{kind}")));
    let cannot = |path: &Path, error: io::Error| {
        Failure::Other(format!("cannot write {}: {error}", printable_path(path)))
    };
    let mut all = recipes(problem).flat_map(|(name, _)| paths(&name));
    if let Some(taken) = all.find(|path| !force && path.symlink_metadata().is_ok()) {
        let taken = printable_path(&taken);
        return Err(Failure::Other(format!(
            "{taken} exists; --force overwrites the suite's files"
        )));
    }
    fs::create_dir_all(folder).map_err(|error| cannot(folder, error))?;
    for (name, input) in inputs(problem) {
        let input = input?;
        let answer = input.answer()?;
        for (path, text) in paths(&name).iter().zip([input.text(), &answer]) {
            let file = if force { File::create(path) } else { File::create_new(path) };
            file.and_then(|mut file| file.write_all(text)).map_err(|error| cannot(path, error))?;
        }
    }
    let (count, folder) = (recipes(problem).len(), printable_path(folder));
    tell(format_args!("gridfall: wrote {count} pairs of .in and .{extension} files to {folder}"));
    Ok(())
}
