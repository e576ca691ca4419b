//! A small match-3 game with tiles of its own. It plays a few moves and prints them.
//! Nothing here allocates, so the same calls work on a microcontroller.

use gridfall_core::Pos;
use gridfall_core::diamond::{Board, DealError, Event, Gravity, Match, Random, Tile};

#[derive(Clone, Copy)]
enum Piece {
    Fruit(char),
    /// Matches as a fruit does, and clears its whole row when it goes.
    Rocket(char),
    /// Falls, but cannot be swapped. Only a rocket removes it.
    Stone,
    Hole,
}

impl Tile for Piece {
    type Colour = char;

    fn colour(self) -> Option<char> {
        match self {
            Self::Fruit(letter) | Self::Rocket(letter) => Some(letter),
            Self::Stone | Self::Hole => None,
        }
    }

    fn gravity(self) -> Gravity {
        if let Self::Hole = self { Gravity::Hole } else { Gravity::Falls }
    }

    fn can_swap(self) -> bool {
        matches!(self, Self::Fruit(_) | Self::Rocket(_))
    }
}

const ROWS: usize = 5;
const COLS: usize = 6;
const FRUIT: [Piece; 3] = [Piece::Fruit('a'), Piece::Fruit('b'), Piece::Fruit('c')];
type Orchard = Board<ROWS, COLS, Piece>;

/// Plays one wave, and returns how many pieces it cleared.
fn wave(board: &mut Orchard, random: &mut Random) -> u32 {
    // A rocket in a match takes its row with it. Any other rocket there adds nothing.
    let matched = || board.matches().flat_map(Match::cells);
    let rockets = matched().filter(|&pos| matches!(board.get(pos), Some(Piece::Rocket(_))));
    let rows = rockets.flat_map(|pos| (0..COLS).map(move |col| Pos::new(pos.row, col)));

    // A game with a screen would start an animation for each event.
    let mut cleared = 0;
    let mut on_event = |event| match event {
        Event::Cleared { pos, gem: Piece::Stone } => println!("  the stone at {pos} breaks"),
        Event::Cleared { .. } => cleared += 1,
        _ => {}
    };
    let mut gaps = board.clear(matched().chain(rows), &mut on_event);

    // Runs that cross, or four in a line, leave a rocket.
    for found in board.matches() {
        if found.crossing.is_some() || found.longest.len >= 4 {
            let pos = found.crossing.unwrap_or(found.longest.start);
            board.set(pos, Piece::Rocket(found.longest.gem));
            gaps.remove(pos);
            println!("  a rocket is made at {pos}");
        }
    }

    board.fall(&mut gaps, &mut on_event);
    board.refill(gaps, |_| FRUIT[random.below(3) as usize], &mut on_event);
    cleared
}

/// Deals a board, and plays the best move three times.
pub fn main() -> Result<(), DealError> {
    // The deal replaces the fruit, and leaves the hole and the stone where they are.
    let mut board = Orchard::new([[FRUIT[0]; COLS]; ROWS]);
    board.set(Pos::new(2, 2), Piece::Hole);
    board.set(Pos::new(3, 4), Piece::Stone);
    let mut random = Random::new(22);
    board.deal(&FRUIT, &mut random)?;
    print(&board);

    let mut score = 0;
    for _ in 0..3 {
        // A player's swap would be played only if `board.check(swap).is_legal()`.
        let swap = board.hint().expect("a deal and a shuffle leave a move");
        println!("Swap {} with {}", swap.0, swap.1);
        board = board.swapped(swap).expect("a legal swap is on the board");
        while board.matches().next().is_some() {
            score += wave(&mut board, &mut random);
        }
        if board.legal_moves().next().is_none() {
            board.shuffle(&mut random).or_else(|_| board.deal(&FRUIT, &mut random))?;
        }
        print(&board);
    }
    println!("Score {score}");
    Ok(())
}

fn print(board: &Orchard) {
    for row in board.gems() {
        for piece in row {
            let symbol = match *piece {
                Piece::Fruit(letter) => letter,
                Piece::Rocket(letter) => letter.to_ascii_uppercase(),
                Piece::Stone => '#',
                Piece::Hole => '.',
            };
            print!(" {symbol}");
        }
        println!();
    }
}
