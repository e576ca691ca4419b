//! The browser as a board. `page/main.js` runs the loop, and `page/firmware.js` calls the
//! functions that are exported here and in the modules.

#![no_std]

mod judge;
mod link;
mod page;
mod saves;
mod speech;

use embedded_graphics::pixelcolor::{BinaryColor, Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use gridfall_app::{Command, Handheld, Key, Micros, Page, View};
use gridfall_core::Direction;
use judge::Judge;
use page::{Canvas, INPUT_LEN};

/// The keys that the screen names. There is no `Centre`, so it never speaks of a stick.
const KEYS: [Key; 8] = [Key::Up, Key::Down, Key::Left, Key::Right, Key::A, Key::B, Key::X, Key::Y];

struct Board {
    handheld: Handheld,
    judge: Judge,
    size: Size,
    has_colour: bool,
    /// How far a grid's clock is ahead, because its waits were skipped.
    skipped: Micros,
    /// Whether a grid is being drawn on a new display, where it need not be seen to fall again.
    is_redrawing: bool,
}

static mut BOARD: Option<Board> = None;

/// Each function that the page calls takes this once.
fn board() -> &'static mut Board {
    let board = &raw mut BOARD;
    // SAFETY: there is one thread, and the page never calls in from a call out.
    unsafe { &mut *board }.get_or_insert_with(|| {
        let size = Size::new(240, 240);
        let handheld = Handheld::for_keys(&KEYS, &Canvas::<Rgb565>::new(size));
        let handheld = handheld.expect("the Pico's display");
        // SAFETY: the board is made once.
        let judge = unsafe { Judge::new() };
        Board { handheld, judge, size, has_colour: true, skipped: 0, is_redrawing: false }
    })
}

/// Draws on this display from now on.
#[unsafe(no_mangle)]
extern "C" fn set_display(width: u32, height: u32, has_colour: bool) {
    let (board, size) = (board(), Size::new(width, height));
    let result = if has_colour {
        board.handheld.set_display(&Canvas::<Rgb565>::new(size))
    } else {
        board.handheld.set_display(&Canvas::<BinaryColor>::new(size))
    };
    if result.is_ok() {
        board.size = size;
        board.has_colour = has_colour;
        board.is_redrawing = true;
    }
}

/// Tells where a pointer is on the display, and whether it is down.
#[unsafe(no_mangle)]
extern "C" fn touch(is_down: bool, x: i32, y: i32, now: Micros) {
    board().handheld.touch(is_down.then_some(Point::new(x, y)), now, drop);
}

/// The pointer has gone without lifting, and nothing comes of it.
#[unsafe(no_mangle)]
extern "C" fn cancel_touch(now: Micros) {
    let handheld = &mut board().handheld;
    handheld.cancel_touch();
    handheld.touch(None, now, drop);
}

/// Gives the command of the key whose name is the input. Only an arrow can repeat.
#[unsafe(no_mangle)]
extern "C" fn press(is_repeat: bool, now: Micros) {
    let arrow = if is_repeat { Command::Repeat } else { Command::Move };
    let command = match page::input(&mut [0; INPUT_LEN]) {
        b"Up" => arrow(Direction::North),
        b"Down" => arrow(Direction::South),
        b"Left" => arrow(Direction::West),
        b"Right" => arrow(Direction::East),
        b"A" => Command::Select,
        b"B" => Command::Cancel,
        b"X" => Command::Hint,
        b"Y" => Command::Undo,
        b"Menu" => Command::Title,
        b"Erase" => Command::Erase,
        [digit @ b'0'..=b'9'] => Command::Digit(digit - b'0'),
        _ => return,
    };
    board().handheld.command(command, now, drop);
}

/// Whether the screen shows a case from the judge, and not a game of the player's.
#[unsafe(no_mangle)]
extern "C" fn is_showing_case() -> bool {
    shows_case(&board().handheld.view())
}

/// Goes back from that case to the player's games.
#[unsafe(no_mangle)]
extern "C" fn leave_case(now: Micros) {
    let handheld = &mut board().handheld;
    // The first step may only close a page that covers a received board.
    for _ in 0..2 {
        if shows_case(&handheld.view()) {
            handheld.command(Command::Title, now, drop);
        }
    }
}

fn shows_case(view: &View<'_>) -> bool {
    match view.page {
        Page::Grid => true,
        Page::Board | Page::GameOver | Page::Question => view.best.is_none(),
        _ => false,
    }
}

/// Lets time pass, which may make a save due.
#[unsafe(no_mangle)]
extern "C" fn tick(skips_motion: bool, now: Micros) {
    let handheld = &mut board().handheld;
    handheld.read_keys(|_| false, now, drop);
    let view = handheld.view();
    if skips_motion && view.is_moving && !view.has_ended {
        handheld.command(Command::Skip, now, drop);
    }
}

/// Draws some of what has changed. Returns the microseconds until more is due, or infinity.
#[unsafe(no_mangle)]
extern "C" fn draw(skips_motion: bool, now: Micros) -> f64 {
    let board = board();
    let draw = if board.has_colour { Board::draw::<Rgb565> } else { Board::draw::<BinaryColor> };
    draw(board, skips_motion, now).map_or(f64::INFINITY, f64::from)
}

impl Board {
    fn draw<C>(&mut self, skips_motion: bool, now: Micros) -> Option<Micros>
    where
        C: PixelColor + From<Rgb565> + Into<Rgb888>,
    {
        let mut canvas = Canvas::<C>::new(self.size);
        let grid_time = now.wrapping_add(self.skipped);
        let Ok(mut toppled) = self.handheld.topple(self.judge.chain(), &mut canvas, grid_time);
        self.is_redrawing &= toppled.wait.is_some();
        if let Some(wait) = toppled.wait
            && (skips_motion || self.is_redrawing)
        {
            self.skipped = self.skipped.wrapping_add(wait);
            toppled.wait = Some(0);
        }
        let Ok(updated) = self.handheld.update(|_| false, &mut canvas, now, drop);
        toppled.and(updated).wait
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    core::arch::wasm32::unreachable()
}
