//! Keys: levels and time in, commands out.

mod debounce;

use debounce::{Debouncer, Gesture};
use embedded_hal::digital::InputPin;
use gridfall_core::Direction;
use gridfall_core::play::{Button, Command};

use crate::Micros;

/// What a key is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Key {
    /// Joystick up.
    Up,
    /// Joystick down.
    Down,
    /// Joystick left.
    Left,
    /// Joystick right.
    Right,
    /// The joystick pressed in: as A. Held, it opens the title page.
    Centre,
    /// Starts a game, and picks a gem up.
    A,
    /// Puts the gem down. Held, it opens the title page.
    B,
    /// Hint.
    X,
    /// Undo.
    Y,
    /// Button A of a board with only two, on which a tap and a hold differ.
    LoneA,
    /// Button B of such a board. Tapped together, they switch games; held, they mute.
    LoneB,
}

impl Key {
    const fn is_lone(self) -> bool {
        matches!(self, Self::LoneA | Self::LoneB)
    }

    fn command(self, gesture: Gesture, is_chord: bool) -> Option<Command> {
        let step = |way| match gesture {
            Gesture::Press => Some(Command::Move(way)),
            Gesture::Repeat => Some(Command::Repeat(way)),
            _ => None,
        };
        let press = |command| (gesture == Gesture::Press).then_some(command);
        let lone = |button| match gesture {
            Gesture::Tap if is_chord => Some(Command::Switch),
            Gesture::Hold if is_chord => Some(Command::Mute),
            Gesture::Tap => Some(Command::Tap(button)),
            Gesture::Hold => Some(Command::Hold(button)),
            _ => None,
        };
        match self {
            Self::Up => step(Direction::North),
            Self::Down => step(Direction::South),
            Self::Left => step(Direction::West),
            Self::Right => step(Direction::East),
            Self::Centre | Self::B if gesture == Gesture::Hold => Some(Command::Title),
            Self::Centre | Self::A => press(Command::Select),
            Self::B => press(Command::Cancel),
            Self::X => press(Command::Hint),
            Self::Y => press(Command::Undo),
            Self::LoneA => lone(Button::A),
            Self::LoneB => lone(Button::B),
        }
    }
}

/// Any number of debounced keys. It owns no pin.
pub struct Keys<const N: usize> {
    keys: [(Key, Debouncer); N],
    /// Whether the last lone key was pressed together with the other.
    is_chord: bool,
}

impl<const N: usize> Keys<N> {
    /// A key that is down at the start is ignored until it has been let go.
    pub fn new(keys: [Key; N]) -> Self {
        Self { keys: keys.map(|key| (key, Debouncer::new())), is_chord: false }
    }

    /// Takes which keys are down, in the order of `new`, and gives what they ask
    /// for. Call it at least every 10 ms. A level of `None` counts as unchanged.
    pub fn poll(&mut self, levels: [Option<bool>; N], now: Micros, mut give: impl FnMut(Command)) {
        for (i, is_down) in levels.into_iter().enumerate() {
            let (key, debouncer) = &mut self.keys[i];
            let (key, Some(gesture)) = (*key, is_down.and_then(|down| debouncer.poll(down, now)))
            else {
                continue;
            };
            if gesture == Gesture::Press && key.is_lone() {
                let mut others =
                    self.keys.iter_mut().filter(|pair| pair.0.is_lone() && pair.0 != key);
                self.is_chord = others.any(|pair| pair.1.spend());
            }
            key.command(gesture, self.is_chord).into_iter().for_each(&mut give);
        }
    }

    /// Runs a long `job` if every key is up, and has the next poll tell of any that was
    /// pressed meanwhile. `has_fallen` says whether a pin has since it was last asked.
    pub(crate) fn look_away<P, E>(
        &mut self,
        pins: &mut [P; N],
        mut has_fallen: impl FnMut(&mut P) -> bool,
        job: impl FnOnce() -> Result<(), E>,
    ) -> Result<(), E> {
        if !self.keys.iter().all(|pair| pair.1.is_at_rest()) {
            return Ok(());
        }
        pins.iter_mut().for_each(|pin| _ = has_fallen(pin));
        let done = job();
        self.keys.iter_mut().zip(pins).for_each(|(pair, pin)| pair.1.has_fallen = has_fallen(pin));
        done
    }

    /// What to call the key that gives `command`, if there is one.
    pub fn name(&self, command: Command) -> Option<&'static str> {
        use Key::*;
        let names: &[_] = match command {
            Command::Select => &[(A, "A"), (Centre, "OK")],
            Command::Cancel => &[(B, "B")],
            Command::Hint => &[(X, "X")],
            Command::Undo => &[(Y, "Y")],
            Command::Title => &[(B, "Hold B"), (Centre, "Hold OK")],
            _ => &[],
        };
        let has = |key| self.keys.iter().any(|&(other, _)| other == key);
        names.iter().find(|pair| has(pair.0)).map(|pair| pair.1)
    }
}

/// Which keys are down, of keys that pull their pins low.
pub fn levels<const N: usize>(pins: &mut [impl InputPin; N]) -> [Option<bool>; N] {
    pins.each_mut().map(|pin| pin.is_low().ok())
}
