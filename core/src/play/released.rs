//! What earlier releases offered and we no longer use. It all keeps working.

use super::words::words;
use super::{View, Words};

impl View<'_> {
    /// What goes beside the board: the score, and how the level stands.
    #[deprecated = "use `facts`, and `score`"]
    pub fn status(&self) -> [Words; 2] {
        match (self.progress, self.moves_left, self.level) {
            (Some((points, goal)), Some(moves), level) => {
                [words!("{points}/{goal}"), words!("L{level} {moves} left")]
            }
            (_, _, 0) => [words!("{}", self.score), Words::new()],
            (_, _, level) => [words!("{}", self.score), words!("Level {level}")],
        }
    }
}
