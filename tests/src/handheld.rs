//! A player of the handheld, on the host or in an emulator, who checks every
//! screen and log line against the engine.

use gridfall_app::Key;
use gridfall_core::Pos;
use gridfall_core::diamond::{Game, Swap};

use crate::screen::Screen;
use crate::{DIAMOND_IN, diamond, moves};

pub trait Device {
    fn set(&mut self, key: Key, is_down: bool);
    fn wait(&mut self, ms: u32);
    fn screen(&mut self) -> Screen;
    /// The lines logged since the last call.
    fn log(&mut self) -> Vec<String>;

    fn tap(&mut self, key: Key) {
        for is_down in [true, false] {
            self.set(key, is_down);
            self.wait(30);
        }
    }

    fn hold(&mut self, key: Key) {
        self.set(key, true);
        self.wait(550);
        self.set(key, false);
        self.wait(30);
    }

    /// The screen, once it has stopped changing.
    fn still_screen(&mut self) -> Screen {
        let mut before = self.screen();
        for _ in 0..200 {
            self.wait(110);
            let now = self.screen();
            if now == std::mem::replace(&mut before, now.clone()) {
                return now;
            }
        }
        panic!("the screen never stops changing");
    }

    /// The same, and once any points have left the board.
    fn clear_screen(&mut self) -> Screen {
        let screen = self.still_screen();
        if !screen.board().contains('?') {
            return screen;
        }
        self.wait(600);
        self.still_screen()
    }
}

pub struct Player<D> {
    pub device: D,
    pub game: Game,
    pub cursor: Pos,
}

impl<D: Device> Player<D> {
    /// Switches on and starts a game.
    pub fn start(mut device: D) -> Self {
        device.wait(700);
        let title = device.still_screen();
        assert!(title.says("Press A to play") && title.says("how to play"));
        let mut player = Self { device, game: Game::standard(0), cursor: Pos::default() };
        player.device.tap(Key::A);
        assert!(player.device.still_screen().says("Chains score more"), "a newcomer gets the help");
        player.deal();
        player
    }

    fn deal(&mut self) {
        self.device.tap(Key::A);
        let [line] = self.device.log().try_into().unwrap();
        self.game = Game::standard(line.strip_prefix("seed ").unwrap().parse().unwrap());
        self.cursor = Pos::default();
        self.device.wait(400);
        self.check(&[]);
    }

    /// Finds the board of the Diamond sample on screen, just after it was sent.
    pub fn find_the_sample(&mut self) {
        let sent = diamond::to_board(&DIAMOND_IN.lines().take(8).map(Vec::from).collect());
        self.game = Game::from_board(sent, 0, 7).unwrap();
        self.cursor = Pos::default();
        self.check(&["board received".into()]);
    }

    /// Holds board, score and cursor to the engine's, and the log to `log`.
    #[track_caller]
    pub fn check(&mut self, log: &[String]) -> Screen {
        let screen = self.device.clear_screen();
        assert_eq!(self.device.log(), log);
        assert_eq!(screen.board(), self.game.board().to_string());
        let cursor = (!self.game.is_over()).then_some(self.cursor);
        assert_eq!(screen.marks()[..2].concat(), cursor.as_slice());
        assert!(screen.says(&format!("Score {}", self.game.score())));
        screen
    }

    pub fn go_to(&mut self, to: Pos) {
        (0..(to.row + 8 - self.cursor.row) % 8).for_each(|_| self.device.tap(Key::Down));
        (0..(self.cursor.col + 8 - to.col) % 8).for_each(|_| self.device.tap(Key::Left));
        self.cursor = to;
    }

    /// Presses the keys for a swap across or down, and returns what should be logged.
    pub fn press_swap(&mut self, swap: Swap) -> Vec<String> {
        self.go_to(swap.0);
        self.device.tap(Key::Centre);
        self.device.tap(if swap.0.row == swap.1.row { Key::Right } else { Key::Down });
        moves::play_logged(&mut self.game, swap)
    }

    pub fn swap(&mut self, swap: Swap) -> Screen {
        let answer = self.game.board().check(swap).answer();
        let log = self.press_swap(swap);
        let screen = self.check(&log);
        assert!(screen.says(answer));
        screen
    }

    pub fn undo(&mut self) {
        self.device.tap(Key::Y);
        assert!(self.game.undo());
        let screen = self.check(&["undo".into(), format!("score {}", self.game.score())]);
        assert!(!screen.says("Ok!"));
    }

    pub fn hint(&mut self) -> Screen {
        self.device.tap(Key::X);
        let hint = self.game.board().hint().unwrap();
        let screen = self.check(&[format!("hint {hint}")]);
        assert_eq!(screen.marks()[2], [hint.0, hint.1]);
        screen
    }

    /// Tries every feature, plays to the end and starts again.
    pub fn tour(&mut self) {
        self.device.tap(Key::A);
        assert_eq!(self.check(&[]).marks()[1], [self.cursor]);
        self.device.tap(Key::B);
        assert_eq!(self.check(&[]).marks()[1], []);
        self.swap(moves::illegal(&self.game));

        let opening = moves::to_a_cascade(&self.game);
        opening.iter().for_each(|&swap| drop(self.swap(swap)));
        self.undo();
        self.swap(*opening.last().unwrap());

        self.hint();

        moves::to_the_end(&self.game).into_iter().for_each(|swap| drop(self.swap(swap)));
        self.device.wait(1000);
        let (over, seed) = (self.device.still_screen(), self.game.seed().unwrap());
        assert!(over.says(&format!("Score {}", self.game.score())));
        assert!(over.says(&format!("Seed {seed}")));
        self.deal();
        assert_ne!(self.game.seed(), Some(seed));
    }
}
