//! A player of any mode, who sees only the mid-end's view.

use gridfall_core::diamond::{Board, Gem, Swap};
use gridfall_core::play::{
    Classic, Command, Figure, Leds, Mark, Micros, Midend, Mode, Note, Received, View,
};
use gridfall_core::{Direction, Pos};

use crate::blast::Model;
use crate::domino::Case;

/// The modes of a micro:bit.
pub type OnLeds = (Classic, Leds, Received);

/// The cells that the held piece aims at.
pub fn targets(view: &View) -> Vec<Pos> {
    view.cells().filter(|cell| cell.mark == Mark::Target).map(|cell| cell.pos).collect()
}

/// Whether a level is won or lost, and waits for a key.
pub fn is_between_levels(view: &View) -> bool {
    view.keys().any(|key| ["next level", "try again"].contains(&key.does))
}

pub fn board<const SIDE: usize>(view: &View) -> Board<SIDE, SIDE> {
    let mut gems = [[Gem::Red; SIDE]; SIDE];
    for piece in view.pieces() {
        if let Figure::Gem(gem) = piece.figure {
            gems[piece.pos.row][piece.pos.col] = gem;
        }
    }
    Board::new(gems)
}

/// Every push of the dominoes in view, as a case for the naive model.
pub fn pushes(view: &View) -> Vec<Case> {
    let mut grid = vec![vec![b'.'; view.side]; view.side];
    view.pieces().for_each(|piece| grid[piece.pos.row][piece.pos.col] = b'X');
    let cases = |pos: Pos| {
        b"WVNYEQSJ".map(|direction| Case {
            grid: grid.clone(),
            push: (pos.row, pos.col),
            direction,
        })
    };
    view.pieces().flat_map(|piece| cases(piece.pos)).collect()
}

pub fn wins(case: &Case) -> bool {
    !case.solve().text.contains('X')
}

/// The commands that make this push, from anywhere.
pub fn push_commands(case: &Case) -> [Command; 2] {
    let pos = Pos::new(case.push.0, case.push.1);
    let way = Direction::from_letter(case.direction).unwrap();
    [Command::Drag(pos, Some(way)), Command::Release]
}

#[derive(Default)]
pub struct Player {
    pub midend: Midend,
    pub now: Micros,
    pub log: Vec<Note>,
}

impl Player {
    pub fn dealt(mode: Mode, seed: u32) -> Self {
        let mut player = Self::default();
        player.give(&[Command::Deal(mode, seed), Command::Skip]);
        player
    }

    pub fn view(&self) -> View<'_> {
        self.midend.view()
    }

    pub fn give(&mut self, commands: &[Command]) {
        for &command in commands {
            self.midend.command(command, self.now, &mut |note| self.log.push(note));
        }
    }

    pub fn wait(&mut self, ms: u32) {
        for _ in 0..ms / 10 {
            self.now = self.now.wrapping_add(10_000);
            self.midend.tick(self.now, &mut |note| self.log.push(note));
        }
    }

    /// Reads the question that is on screen, and agrees.
    pub fn say_yes(&mut self) {
        self.wait(1000);
        self.give(&[Command::Choose(1)]);
    }

    pub fn start_swap(&mut self, Swap(from, to): Swap) {
        self.give(&[Command::Point(from), Command::Point(to)]);
    }

    /// Starts the hint's swap, or the first winning push.
    pub fn start_best(&mut self) {
        if self.view().mode == Mode::Dominoes {
            self.give(&push_commands(&pushes(&self.view()).into_iter().find(wins).unwrap()));
        } else if self.view().mode == Mode::Blast {
            // The first key puts a lesson away.
            self.give(&[Command::Cancel]);
            self.start_swap(Model::in_view(&self.view()).greedy());
        } else {
            self.start_swap(board::<8>(&self.view()).hint().unwrap());
        }
    }

    /// Plays that to its end, and goes on to any next level.
    pub fn play_best(&mut self) {
        self.start_best();
        self.give(&[Command::Skip]);
        if is_between_levels(&self.view()) {
            self.give(&[Command::Select, Command::Skip]);
        }
    }

    /// All that a player could tell of the game.
    pub fn seen(&self) -> String {
        let view = self.view();
        let pieces = view.pieces().map(|piece| (piece.pos, piece.figure));
        let counts = (view.score, view.level, view.goal, view.moves_left);
        format!("{:?}", (counts, view.seed, view.best, Vec::from_iter(pieces)))
    }
}
