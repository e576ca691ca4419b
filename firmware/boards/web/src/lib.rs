//! The browser as a board. `page/main.js` runs the loop, and calls these functions.

#![no_std]

mod hardware;

use core::marker::PhantomData;

use embedded_graphics::pixelcolor::{BinaryColor, Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use embedded_storage::nor_flash::ReadNorFlash;
use gridfall_app::{Handheld, Link, Micros, Polled, Store};
use gridfall_core::domino::{PackedChain, packed_capacity};
use gridfall_core::judge::strict::MAX_SIDE;
use gridfall_core::play::{Command, Page};
use hardware::{Boxes, Canvas, Flash, KEYS};

const BYTES: usize = packed_capacity(MAX_SIDE, MAX_SIDE);
/// A slot for every domino, so that no grid is refused.
const QUEUE: usize = MAX_SIDE * MAX_SIDE;

struct Board {
    handheld: Handheld,
    store: Store<Flash>,
    link: Link<'static, Boxes, BYTES, QUEUE>,
    size: Size,
    has_colour: bool,
}

static mut CHAIN: PackedChain<BYTES, QUEUE> = PackedChain::new();
static mut BOARD: Option<Board> = None;

/// Each function that the page calls takes this once.
fn board() -> &'static mut Option<Board> {
    let board = &raw mut BOARD;
    // SAFETY: there is one thread, and the page never calls in from a call out.
    unsafe { &mut *board }
}

/// Switches on with this display, and loads the saves. With `resumes`, a saved game that
/// was on screen before is put back there.
#[unsafe(no_mangle)]
extern "C" fn start(width: u32, height: u32, has_colour: bool, resumes: bool, now: Micros) {
    let board = board();
    let mut resumed = None;
    if let Some(old) = board.take()
        && resumes
    {
        let view = old.handheld.view();
        resumed = view.modes().find(|&mode| view.page == Page::Board && view.mode == mode);
    }

    let size = Size::new(width, height);
    let handheld = if has_colour {
        Handheld::for_keys(&KEYS, &Canvas::<Rgb565>(size, PhantomData))
    } else {
        Handheld::for_keys(&KEYS, &Canvas::<BinaryColor>(size, PhantomData))
    };
    let mut handheld = handheld.expect("a display that is served");
    let store = handheld.load_from(Flash, 0..Flash.capacity() as u32).expect("whole sectors");
    if let Some(mode) = resumed {
        handheld.command(Command::Resume(mode, now), now, drop);
    }
    let chain = &raw mut CHAIN;
    // SAFETY: the old board, whose link had the only other reference, is gone.
    let link = Link::new(Boxes, unsafe { &mut *chain }, MAX_SIDE);
    *board = Some(Board { handheld, store, link, size, has_colour });
}

/// Goes to the game that the page's address names. Tells whether there is such a mode.
#[unsafe(no_mangle)]
extern "C" fn follow_link(has_seed: bool, seed: u32, now: Micros) -> bool {
    let Some(board) = board() else { return false };
    let mode = board.handheld.view().modes().find(|mode| hardware::is_linked(mode.name()));
    let Some(mode) = mode else { return false };
    let command = if has_seed { Command::Request(mode, seed) } else { Command::Resume(mode, now) };
    board.handheld.command(command, now, drop);
    true
}

/// Tells where a pointer is on the display, and whether it is down.
#[unsafe(no_mangle)]
extern "C" fn touch(is_down: bool, x: i32, y: i32, now: Micros) {
    if let Some(board) = board() {
        board.handheld.touch(is_down.then_some(Point::new(x, y)), now, drop);
    }
}

/// One turn of the loop. Returns the microseconds until the next is needed, or infinity.
#[unsafe(no_mangle)]
extern "C" fn poll(now: Micros) -> f64 {
    let Some(board) = board() else { return f64::INFINITY };
    let polled =
        if board.has_colour { board.draw::<Rgb565>(now) } else { board.draw::<BinaryColor>(now) };
    if board.handheld.keep(&mut board.store, |_| false, drop) {
        return 0.0;
    }
    polled.wait.map_or(f64::INFINITY, f64::from)
}

impl Board {
    fn draw<C: PixelColor + From<Rgb565> + Into<Rgb888>>(&mut self, now: Micros) -> Polled {
        let mut canvas = Canvas::<C>(self.size, PhantomData);
        let Ok(served) = self.handheld.serve_link(&mut self.link, &mut canvas, now, drop);
        let Ok(updated) = self.handheld.update(hardware::is_down, &mut canvas, now, drop);
        served.and(updated)
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    core::arch::wasm32::unreachable()
}
