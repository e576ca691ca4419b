//! Keys: levels and time in, commands out.

mod debounce;
mod sleep;

use debounce::{Debouncer, Gesture};
use embedded_hal::digital::InputPin;
use gridfall_core::Direction;
use gridfall_core::play::{Button, Command};
pub(crate) use sleep::Sleep;

use crate::Micros;

/// What a key is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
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
    /// The joystick pressed in. Tapped, it is as A. Held, it opens the title page, or on
    /// a board with no B it first puts a held piece down.
    Centre,
    /// Starts a game, and picks a gem up. With no B and no Centre, it is as Centre.
    A,
    /// Tapped, it puts the gem down. Held, it opens the title page.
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
}

/// What a key does. One that can be held has nothing for its press, so a hold is never
/// also a press.
#[derive(Clone, Copy)]
enum Meaning {
    /// At once, and again and again while it is down.
    Steps(Direction),
    /// At once.
    Press(Command),
    /// Only when it is known which of the two it is.
    TapOrHold { tap: Command, hold: Command },
}

impl Meaning {
    const fn command(self, gesture: Gesture) -> Option<Command> {
        match (self, gesture) {
            (Self::Steps(way), Gesture::Press) => Some(Command::Move(way)),
            (Self::Steps(way), Gesture::Repeat) => Some(Command::Repeat(way)),
            (Self::Press(command), Gesture::Press) => Some(command),
            (Self::TapOrHold { tap, .. }, Gesture::Tap) => Some(tap),
            (Self::TapOrHold { hold, .. }, Gesture::Hold) => Some(hold),
            _ => None,
        }
    }
}

/// Any number of debounced keys. It owns no pin.
///
/// ```
/// use gridfall_app::{Key, Keys};
/// use gridfall_core::play::Command;
///
/// let (mut keys, mut commands) = (Keys::new([Key::A, Key::X]), Vec::new());
/// for ms in 0..50 {
///     let levels = [Some(false), Some(ms >= 20)];
///     keys.poll(levels, 1000 * ms, |command| commands.push(command));
/// }
/// assert_eq!(commands, [Command::Hint]);
/// ```
///
/// Give the commands to a [`Midend`](gridfall_core::play::Midend), or to a game of your own
/// through [`Session::command`](gridfall_core::diamond::Session::command).
#[derive(Debug)]
pub struct Keys<const N: usize> {
    keys: heapless::Vec<(Key, Debouncer), N>,
    /// Whether the last lone key was pressed together with the other.
    is_chord: bool,
    pub(crate) sleep: Sleep,
}

impl Keys<9> {
    /// Those of `keys` that a screen has a use for, each once.
    pub(crate) fn of_a_handheld(keys: &[Key]) -> Self {
        use Key::*;
        let useful = [Up, Down, Left, Right, Centre, A, B, X, Y].into_iter();
        let keys = useful.filter(|key| keys.contains(key)).map(|key| (key, Debouncer::new()));
        Self { keys: keys.collect(), is_chord: false, sleep: Sleep::Never }
    }
}

impl<const N: usize> Keys<N> {
    /// A key that is down at the start is ignored until it has been let go.
    pub fn new(keys: [Key; N]) -> Self {
        Self {
            keys: keys.into_iter().map(|key| (key, Debouncer::new())).collect(),
            is_chord: false,
            sleep: Sleep::Never,
        }
    }

    /// Takes which keys are down, in the order of `new`, and gives what they ask
    /// for. Call it at least every 10 ms. A level of `None` counts as unchanged.
    pub fn poll(&mut self, levels: [Option<bool>; N], now: Micros, mut give: impl FnMut(Command)) {
        for (index, level) in levels.into_iter().enumerate() {
            if let Some(command) = level.and_then(|is_down| self.poll_one(index, is_down, now)) {
                give(command);
            }
        }
    }

    pub(crate) fn poll_with(
        &mut self,
        mut is_down: impl FnMut(Key) -> bool,
        now: Micros,
        mut give: impl FnMut(Command),
    ) {
        for index in 0..self.keys.len() {
            if let Some(command) = self.poll_one(index, is_down(self.keys[index].0), now) {
                give(command);
            }
        }
    }

    fn poll_one(&mut self, index: usize, is_down: bool, now: Micros) -> Option<Command> {
        let (key, debouncer) = &mut self.keys[index];
        let (key, gesture) = (*key, debouncer.poll(is_down, now)?);
        if gesture == Gesture::Press && self.sleep.wake(now) {
            self.ignore_those_down();
            return None;
        }
        if gesture == Gesture::Press && key.is_lone() {
            self.is_chord = self.join_other_lone_key(key);
        }
        self.meaning(key).command(gesture)
    }

    /// A key that is stuck down neither keeps a board from sleeping, nor wakes it.
    pub(crate) fn sleep_if_due(&mut self, now: Micros) {
        if self.sleep.begin_if_due(now) {
            self.ignore_those_down();
        }
    }

    fn ignore_those_down(&mut self) {
        for (_, debouncer) in &mut self.keys {
            if !debouncer.is_up() {
                *debouncer = Debouncer::new();
            }
        }
    }

    /// Whether no key is down, or on its way up or down.
    pub(crate) fn are_up(&self) -> bool {
        self.keys.iter().all(|(_, debouncer)| debouncer.is_up())
    }

    /// Whether no key is on its way up or down, or has only just been pressed.
    pub(crate) fn are_steady(&self) -> bool {
        self.keys.iter().all(|(_, debouncer)| debouncer.is_steady())
    }

    /// How long it is until a poll may give something or the board is to sleep, if no key changes.
    pub(crate) fn wait(&self, now: Micros) -> Option<Micros> {
        let waits = self.keys.iter().filter_map(|(_, debouncer)| debouncer.wait(now));
        waits.chain(self.sleep.wait(now)).min()
    }

    /// If the other lone key is down and has given nothing yet, it now never will. Tells
    /// whether that was so.
    fn join_other_lone_key(&mut self, key: Key) -> bool {
        let mut others = self.keys.iter_mut().filter(|(other, _)| other.is_lone() && *other != key);
        others.any(|(_, debouncer)| debouncer.spend())
    }

    #[inline(never)]
    fn has(&self, key: Key) -> bool {
        self.keys.iter().any(|&(other, _)| other == key)
    }

    fn meaning(&self, key: Key) -> Meaning {
        let tap_or_hold = |tap, hold| Meaning::TapOrHold { tap, hold };
        match key {
            Key::Up => Meaning::Steps(Direction::North),
            Key::Down => Meaning::Steps(Direction::South),
            Key::Left => Meaning::Steps(Direction::West),
            Key::Right => Meaning::Steps(Direction::East),
            Key::Centre if self.has(Key::B) => tap_or_hold(Command::Select, Command::Title),
            Key::Centre => tap_or_hold(Command::Select, Command::Back),
            Key::A if self.has(Key::B) || self.has(Key::Centre) => Meaning::Press(Command::Select),
            Key::A => tap_or_hold(Command::Select, Command::Back),
            Key::B => tap_or_hold(Command::Cancel, Command::Title),
            Key::X => Meaning::Press(Command::Hint),
            Key::Y => Meaning::Press(Command::Undo),
            Key::LoneA | Key::LoneB if self.is_chord => tap_or_hold(Command::Switch, Command::Mute),
            Key::LoneA => tap_or_hold(Command::Tap(Button::A), Command::Hold(Button::A)),
            Key::LoneB => tap_or_hold(Command::Tap(Button::B), Command::Hold(Button::B)),
        }
    }

    /// Clears the chip's record of presses, and tells whether it had any. `was_pressed` says
    /// whether the key at an index has gone down since it was last asked.
    pub(crate) fn clear_presses(&self, was_pressed: &mut dyn FnMut(usize, Key) -> bool) -> bool {
        let mut has_any = false;
        for (index, &(key, _)) in self.keys.iter().enumerate() {
            has_any |= was_pressed(index, key);
        }
        has_any
    }

    /// Runs a long `job` straight after [`clear_presses`](Self::clear_presses), and has the next
    /// poll tell of any key that was pressed meanwhile.
    pub(crate) fn catch_presses_during<T>(
        &mut self,
        was_pressed: &mut dyn FnMut(usize, Key) -> bool,
        job: impl FnOnce() -> T,
    ) -> T {
        let done = job();
        for (index, (key, debouncer)) in self.keys.iter_mut().enumerate() {
            debouncer.was_pressed |= was_pressed(index, *key);
        }
        done
    }

    /// What to call the key that gives `command`, if there is one.
    pub fn name(&self, command: Command) -> Option<&'static str> {
        use Key::*;
        let names: &[_] = match command {
            Command::Select => &[(A, "A"), (Centre, "OK")],
            Command::Cancel => &[(B, "B"), (Centre, "Hold OK"), (A, "Hold A")],
            Command::Hint => &[(X, "X")],
            Command::Undo => &[(Y, "Y")],
            Command::Title => &[(B, "Hold B"), (Centre, "Hold OK"), (A, "Hold A")],
            Command::Help => &[(Left, "Left")],
            Command::Move(Direction::East) => &[(Right, "Right")],
            Command::Directions => &[(Centre, "Stick"), (Up, "Arrows")],
            _ => &[],
        };
        names.iter().find(|&&(key, _)| self.has(key)).map(|&(_, name)| name)
    }
}

/// The levels for [`Keys::poll`], of keys that pull their pins low.
pub fn levels<const N: usize>(pins: &mut [impl InputPin; N]) -> [Option<bool>; N] {
    pins.each_mut().map(|pin| pin.is_low().ok())
}

/// The `is_down` for [`Handheld::update`](crate::Handheld::update), of keys that pull their pins
/// low. A pin that cannot be read counts as up.
pub fn is_down(pins: &mut [(Key, impl InputPin)]) -> impl FnMut(Key) -> bool {
    |wanted| pins.iter_mut().any(|(key, pin)| *key == wanted && pin.is_low().unwrap_or(false))
}
