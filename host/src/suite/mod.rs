//! Named inputs that cover what people get wrong, and their writing as files.

mod diamond;
mod domino;
mod tree;

use std::fs;
use std::path::Path;

use crate::args::Problem;
use crate::case::{Case, Input};
use crate::destination::Destination;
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
pub(crate) fn inputs(problem: Problem) -> impl ExactSizeIterator<Item = (String, Result<Input>)> {
    let mut dice = Dice::new(0);
    recipes(problem).map(move |(name, (_, make))| {
        (name, make(&mut dice).and_then(|cases| Input::of(problem, &cases)))
    })
}

/// An input of mixed cases, to follow the suite.
pub(crate) fn random(problem: Problem, dice: &mut Dice) -> Result<Input> {
    let cases = match problem {
        Problem::Domino => domino::random(dice, 100, 30),
        Problem::Diamond => diamond::random(dice, 200)?,
    };
    Input::of(problem, &cases)
}

/// Writes each input, and its answer with this `extension`. Unless forced, it writes nothing
/// if one of the files is there already.
pub(crate) fn write(problem: Problem, folder: &Path, extension: &str, force: bool) -> Result {
    let folder_name = printable_path(folder);
    fs::create_dir_all(folder)
        .map_err(|error| Failure::Other(format!("cannot write {folder_name}: {error}")))?;
    let mut pairs = Vec::new();
    for (name, _) in recipes(problem) {
        let file = |kind| Destination::new(&folder.join(format!("{name}.{kind}")), force);
        pairs.push((file("in")?, file(extension)?));
    }
    for ((_, input), (input_file, answer_file)) in inputs(problem).zip(&pairs) {
        let input = input?;
        input_file.write(input.text())?;
        answer_file.write(&input.answer()?)?;
    }
    let count = pairs.len();
    tell(format_args!(
        "gridfall: wrote {count} pairs of .in and .{extension} files to {folder_name}"
    ));
    Ok(())
}
