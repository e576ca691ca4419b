//! One game of Diamond as time passes: the swap, each wave, and the end.

use super::motion::{Motion, Phase};
use super::rules::Rules;
use super::view::Cells;
use super::{Button, Command, Log, Message, Micros, Mode, Note, Page, Table, View};
use crate::diamond::{Board, Game, Input, Outcome, Session, Swap, Wave};
use crate::save::{Reader, Writer};
use crate::{Direction, Pos};

/// How long a message stays once the board is at rest.
const MESSAGE_TIME: Micros = 1_500_000;

#[derive(Clone, Debug)]
pub(super) struct Round<const SIDE: usize, const UNDO: usize> {
    pub session: Session<SIDE, SIDE, UNDO>,
    rules: Rules,
    motion: Motion,
    /// The wave that is playing, and the board before it.
    wave: Option<(Wave, Board<SIDE, SIDE>)>,
    message: Option<Message>,
    last_moved: Micros,
}

impl<const SIDE: usize, const UNDO: usize> Round<SIDE, UNDO> {
    pub const RECORD_LEN: usize = Game::<SIDE, SIDE, UNDO>::RECORD_LEN + Rules::RECORD_LEN;

    pub fn deal(mode: Mode, seed: u32, now: Micros) -> Option<Self> {
        let rules = Rules::new(mode);
        Some(Self::new(Game::deal(seed, rules.colours()).ok()?, rules, now))
    }

    /// Its gems fall into place.
    #[inline(always)]
    pub fn new(game: Game<SIDE, SIDE, UNDO>, rules: Rules, now: Micros) -> Self {
        let (session, motion) =
            (Session::new(game), Motion::deal(SIDE as u8, now, rules.slowness()));
        Self { session, rules, motion, wave: None, message: None, last_moved: now }
    }

    /// Writes the game as it will be at rest, unless that is its end. Returns its score then.
    #[inline(never)]
    pub fn write(round: Option<&Self>, writer: &mut Writer<'_>) -> u32 {
        let Some(round) = round else {
            writer.absent(Self::RECORD_LEN);
            return 0;
        };
        let session = Session::new(round.session.game().without_history());
        let mut round = Self { session, motion: round.motion.clone(), ..*round };
        round.skip(0, &mut drop);
        let going = (!round.has_ended()).then_some(&round);
        writer.optional(Self::RECORD_LEN, going, |round, writer| {
            round.session.game().write(writer);
            round.rules.write(writer);
        });
        round.score()
    }

    /// Checks what `write` wrote, and puts it in `place` if there is one.
    // Not inlined, and in place, so that a small chip's stack holds few copies of a game.
    #[inline(never)]
    pub fn read(
        reader: &mut Reader<'_>,
        mode: Mode,
        place: Option<&mut Option<Self>>,
    ) -> Option<()> {
        let Some(mut reader) = reader.part(Self::RECORD_LEN)? else {
            place.map(Option::take);
            return Some(());
        };
        let read = Game::read(&mut reader);
        let game = read.as_ref()?;
        let rules = Rules::read(&mut reader, mode, game.score())?;
        let is_dealt = game.seed().is_some() && game.colours() == rules.colours();
        (is_dealt && !game.is_over()).then_some(())?;
        if let Some(place) = place {
            Self::put(place, game, rules);
        }
        Some(())
    }

    #[inline(never)]
    fn put(place: &mut Option<Self>, game: &Game<SIDE, SIDE, UNDO>, rules: Rules) {
        *place = Some(Self::new(game.without_history(), rules, 0));
    }

    fn score(&self) -> u32 {
        self.rules.score(self.session.game().score())
    }

    fn is_moving(&self) -> bool {
        !matches!(self.motion.phase, Phase::Still | Phase::Over)
    }

    fn has_ended(&self) -> bool {
        matches!(self.motion.phase, Phase::LastLook | Phase::Over)
    }

    fn input(&mut self, input: Input, now: Micros, log: Log<'_>) {
        // Where moves are counted, help costs one, so the last cannot buy any.
        let costs = input == Input::Undo || input == Input::Hint && self.session.hint().is_none();
        if costs && self.rules.moves_left().is_some_and(|moves| moves < 2) {
            return;
        }
        let outcome = self.session.input(input).inspect(|&outcome| log(Note::Did(outcome)));
        if costs && outcome.is_some() {
            self.rules.spend_move();
        }
        let (message, phase) = match outcome {
            Some(Outcome::Tried(swap, verdict)) if verdict.is_legal() => {
                self.rules.spend_move();
                (Some(Message::Legal { waves: 0 }), Phase::Swap(swap))
            }
            Some(Outcome::Tried(swap, _)) if !self.has_ended() => {
                (Some(Message::Illegal), Phase::Refusal(swap))
            }
            Some(Outcome::Undone) => (None, self.come_to_rest(log)),
            _ if self.motion.phase == Phase::Still => (self.message, Phase::Still),
            _ => return,
        };
        self.message = message;
        self.motion.start(phase, now);
    }

    /// Swaps a held gem with a neighbour, puts it down, or picks another up.
    fn point(&mut self, pos: Pos, now: Micros, log: Log<'_>) {
        let (cursor, is_held) = (self.session.cursor(), self.session.aim().is_some());
        let mut ways = Direction::ALL.into_iter().step_by(2);
        match ways.find(|&way| is_held && cursor.step(way) == pos) {
            Some(way) => self.input(Input::Move(way), now, log),
            None if is_held && cursor == pos => self.input(Input::Cancel, now, log),
            None => {
                self.session.put_cursor(pos);
                self.input(Input::Select, now, log);
            }
        }
    }

    /// Jumps to the end of the move.
    fn skip(&mut self, now: Micros, log: Log<'_>) {
        while self.is_moving() && !self.has_ended() {
            self.next_phase(now, log);
        }
    }

    fn next_phase(&mut self, now: Micros, log: Log<'_>) {
        let phase = match self.motion.phase {
            Phase::Swap(_) | Phase::Fall => self.next_wave(log),
            Phase::Clear => Phase::Fall,
            Phase::LastLook | Phase::Over => Phase::Over,
            Phase::Still | Phase::Deal | Phase::Refusal(_) => Phase::Still,
        };
        self.motion.start(phase, now);
        self.last_moved = now;
    }

    fn next_wave(&mut self, log: Log<'_>) -> Phase {
        let (before, waves) =
            (*self.session.game().board(), self.wave.map_or(0, |pair| pair.0.number));
        self.motion.forget_wave();
        self.wave = self.session.step(|event| self.motion.record(event)).map(|wave| (wave, before));
        let Some((wave, _)) = self.wave else {
            self.message = Some(Message::Legal { waves });
            return self.come_to_rest(log);
        };
        let bonus = self.rules.count(wave);
        self.session.game_mut().award(bonus);
        self.message = Some(Message::Wave { points: wave.points() + bonus, number: wave.number });
        Phase::Clear
    }

    fn come_to_rest(&mut self, log: Log<'_>) -> Phase {
        log(Note::Score(self.score()));
        let (game, mut phase) = (self.session.game_mut(), Phase::Still);
        if self.rules.climb(game.score()) {
            game.forget_moves();
            log(Note::Level(self.rules.level));
            self.message = Some(Message::Level(self.rules.level));
        }
        let has_moves = self.rules.moves_left() != Some(0);
        if has_moves && self.rules.mode == Mode::Levels && game.is_over() {
            game.shuffle();
            (self.motion, phase) = (Motion::deal(SIDE as u8, 0, 1), Phase::Deal);
            self.message = Some(Message::Shuffled);
        }
        if has_moves && !game.is_over() {
            return phase;
        }
        log(Note::GameOver);
        Phase::LastLook
    }
}

impl<const SIDE: usize, const UNDO: usize> Table for Round<SIDE, UNDO> {
    fn command(&mut self, command: Command, now: Micros, log: Log<'_>) {
        let (is_held, is_on_leds) = (self.session.aim().is_some(), self.rules.mode == Mode::Leds);
        let input = command.input(is_held);
        if is_held || !matches!(input, Some(Input::Move(_))) {
            // A quick player does not wait for the picture, but does act on the true board.
            self.skip(now, log);
        }
        // The console has no page to go to, and its buttons may go on trying swaps.
        let is_on_console = matches!(command, Command::Tap(_) | Command::Hold(_)) && !is_on_leds;
        if self.has_ended() && !is_on_console && input != Some(Input::Undo) {
            return;
        }
        match (command, input) {
            (Command::Hold(button), _) if is_on_leds => {
                let way = if button == Button::A { Direction::East } else { Direction::South };
                self.input(Input::Select, now, log);
                self.input(Input::Move(way), now, log);
            }
            (Command::Point(pos), _) if pos.row < SIDE && pos.col < SIDE => {
                self.point(pos, now, log)
            }
            (_, Some(input)) => self.input(input, now, log),
            (_, None) => {}
        }
    }

    fn tick(&mut self, now: Micros, log: Log<'_>) -> bool {
        if !self.is_moving() {
            let is_old = now.wrapping_sub(self.last_moved) >= MESSAGE_TIME;
            return self.message.take_if(|_| is_old).is_some();
        }
        if self.motion.is_due(now) {
            self.next_phase(now, log);
        }
        true
    }

    fn stake(&self) -> Option<bool> {
        (!self.has_ended()).then(|| {
            self.session.game().score() > 0 || self.is_moving() && self.motion.phase != Phase::Deal
        })
    }

    fn view(&self, now: Micros) -> View<'_> {
        let (session, game, phase) = (&self.session, self.session.game(), self.motion.phase);
        let before = self.wave.as_ref().filter(|_| phase == Phase::Clear).map(|pair| &pair.1);
        View {
            page: if phase == Phase::Over { Page::GameOver } else { Page::Board },
            is_moving: self.is_moving(),
            age: now.wrapping_sub(self.motion.since),
            side: SIDE,
            score: self.score(),
            level: self.rules.level,
            progress: self.rules.progress(game.score()),
            moves_left: self.rules.moves_left(),
            seed: game.seed(),
            cursor: session.cursor(),
            aim: session.aim(),
            hint: session.hint().map(|Swap(a, b)| [a, b]),
            verdict: session.verdict(),
            is_swapping: matches!(phase, Phase::Swap(_) | Phase::Refusal(_)),
            message: self.message,
            cells: Cells::Gems(before.unwrap_or(game.board()).gems().as_flattened(), &self.motion),
            ..View::EMPTY
        }
    }
}
