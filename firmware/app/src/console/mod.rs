//! Both judges on a serial line, and the game on two buttons.

mod judge;
mod leds;
mod queues;

use embedded_hal::digital::InputPin;
use embedded_io::{Read, ReadReady, Write, WriteFmtError};
use gridfall_core::Direction;
use gridfall_core::diamond::{Game, Gem, Input, Outcome};
pub use judge::ConsoleChain;
use judge::Judge;
pub use leds::Leds;
pub use queues::{Overrun, SerialQueues};

use crate::button::{Button, Gesture};
use crate::{Micros, Note};

/// No button undoes, so it keeps the least history.
type Session = gridfall_core::diamond::Session<8, 8, 1>;

/// Where a board that came over the line gets its new gems.
const RECEIVED_BOARD_SEED: u32 = 0;

#[derive(Clone, Copy)]
enum Side {
    A,
    B,
}

/// The judges and the game on a serial port `S`, with buttons that pull pins `P` low.
/// Any error from reading the port is taken to mean that bytes were lost there.
pub struct Console<'a, P, S> {
    port: S,
    buttons: [Button<P>; 2],
    judge: Judge<'a>,
    session: Session,
    is_stale: bool,
}

impl<'a, P: InputPin, S: Read + ReadReady + Write> Console<'a, P, S> {
    /// Deals a game from `seed`. It writes nothing until it is asked something.
    pub fn new(
        port: S,
        a_and_b: [P; 2],
        chain: &'a mut ConsoleChain,
        seed: u32,
        mut log: impl FnMut(Note),
    ) -> Self {
        let (buttons, session) = (a_and_b.map(Button::new), deal(seed, &mut log));
        Self { port, buttons, judge: Judge::new(chain), session, is_stale: false }
    }

    /// What the 5x5 LEDs should show.
    pub fn leds(&self) -> Leds {
        leds::picture(self.session.aim(), self.session.verdict())
    }

    /// Reads the buttons and some bytes, and writes what they call for. Returns
    /// `true` if more bytes may be waiting; otherwise sleep for a few milliseconds.
    pub fn poll(&mut self, now: Micros, mut log: impl FnMut(Note)) -> Result<bool, S::Error> {
        let has_read = self.listen(now, &mut log)?;
        for side in [Side::A, Side::B] {
            if let Some(gesture) = self.buttons[side as usize].poll(now) {
                self.press(side, gesture, now, &mut log);
            }
        }
        if self.is_stale && self.judge.is_quiet(now) {
            self.is_stale = false;
            let help = match (self.session.aim(), self.session.game().is_over()) {
                (Some(_), _) => "A: aim  B: swap  hold A: put down  hold B: hint",
                (None, false) => "A: right  B: down  hold A: pick up  hold B: hint",
                (None, true) => "Hold B for a new game.",
            };
            io_result(write!(self.port, "{}", self.session.draw(true, true, help)))?;
        }
        Ok(has_read)
    }

    fn listen(&mut self, now: Micros, log: &mut impl FnMut(Note)) -> Result<bool, S::Error> {
        if self.port.read_ready().is_ok_and(|is_ready| !is_ready) {
            self.judge.silence(now);
            return Ok(false);
        }
        let mut bytes = [0; 32];
        let Ok(len) = self.port.read(&mut bytes) else {
            return self.judge.lose(now, &mut self.port).map(|()| true);
        };
        self.judge.take(&bytes[..len], now, &mut self.port)?;
        if let Some(board) = self.judge.take_board()
            && let Ok(game) = Game::from_board(board, RECEIVED_BOARD_SEED, Gem::ALL.len())
        {
            self.session = Session::new(game);
            log(Note::BoardReceived);
        }
        Ok(len > 0)
    }

    fn press(&mut self, side: Side, gesture: Gesture, now: Micros, log: &mut impl FnMut(Note)) {
        let input = match (side, gesture, self.session.aim()) {
            (_, Gesture::Press | Gesture::Repeat, _) => return,
            (Side::A, Gesture::Tap, None) => Input::Move(Direction::East),
            (Side::B, Gesture::Tap, None) => Input::Move(Direction::South),
            (Side::A, Gesture::Tap, Some(_)) => Input::Turn,
            (Side::B, Gesture::Tap, Some(_)) => Input::Confirm,
            (Side::A, Gesture::Hold, _) => Input::Select,
            (Side::B, Gesture::Hold, _) => Input::Hint,
        };
        self.is_stale = true;
        if input == Input::Hint && self.session.game().is_over() {
            self.session = deal(now, log);
        } else if let Some(outcome) = self.session.input(input) {
            log(Note::Did(outcome));
            if matches!(outcome, Outcome::Tried(_, verdict) if verdict.is_legal()) {
                self.session.settle();
                Note::at_rest(self.session.game(), log);
            }
        }
    }
}

fn deal(seed: u32, log: &mut impl FnMut(Note)) -> Session {
    log(Note::Seed(seed));
    Session::new(Game::standard(seed))
}

/// Nothing that is formatted here fails by itself.
fn io_result<E>(result: Result<(), WriteFmtError<E>>) -> Result<(), E> {
    if let Err(WriteFmtError::Other(error)) = result { Err(error) } else { Ok(()) }
}
