//! Plays a game of Diamond by always taking the hint. Nothing here allocates, so
//! the same calls work on a microcontroller.

use gridfall_core::diamond::{DealError, Event, Game};

fn main() -> Result<(), DealError> {
    let mut game = Game::<6, 6>::deal(2003, 7)?;
    while let Some(swap) = game.board().hint() {
        print!("{}", game.board());
        println!("{swap}: {}", game.start(swap));
        // A front end would start an animation for each event.
        let show = |event| {
            if let Event::Cleared { pos, gem } = event {
                println!("  {gem:?} goes from {pos}");
            }
        };
        while let Some(wave) = game.step(show) {
            println!("  wave {} scores {}", wave.number, wave.points());
        }
    }
    println!("{}No moves left. Score {}", game.board(), game.score());
    Ok(())
}
