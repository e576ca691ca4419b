//! A player of the LEDs' game, on the host or in an emulator, who checks every
//! board against the engine and every score against the naive model.

use gridfall_core::diamond::{Game, Swap};
use gridfall_core::{Direction, Pos};

use crate::console::{CROSS, Device, TICK};
use crate::{DIAMOND_IN, diamond};

pub struct Player<'a, D> {
    pub device: &'a mut D,
    pub game: Game<5, 5>,
    pub score: usize,
    pub cursor: Pos,
}

impl<'a, D: Device> Player<'a, D> {
    /// Follows the game that was last dealt.
    pub fn new(device: &'a mut D) -> Self {
        device.pause(1200);
        if device.is_first_start() {
            // This ends the demonstration, and does nothing else.
            device.press('A');
            device.pause(600);
        }
        let seed = device.log().last().unwrap().strip_prefix("seed ").unwrap().parse().unwrap();
        let game = Game::deal(seed, 3).unwrap();
        let mut player = Self { device, game, score: 0, cursor: Pos::default() };
        player.check_board();
        player
    }

    /// Watches for a beat or more: the board must be the engine's, and only the cursor may blink.
    pub fn check_board(&mut self) {
        let letters = self.game.board().to_string().trim_end().replace('\n', " ");
        let board = letters.replace('R', ".").replace('O', "+").replace('Y', "#");
        let (mut winking, at) = (board.clone(), 6 * self.cursor.row + self.cursor.col);
        winking.replace_range(at..=at, if &board[at..=at] == "#" { "." } else { "#" });
        let mut unseen = vec![&board, &winking];
        // The flicker is quick, and a sample takes time, so one beat may not show it.
        for look in 0..60 {
            if look >= 14 && unseen.is_empty() {
                break;
            }
            let leds = self.device.leds();
            // A sample may catch the cursor as it changes.
            assert!(
                leds[..at] == board[..at] && leds[at + 1..] == board[at + 1..],
                "{leds} for {board}, at {}",
                self.cursor
            );
            unseen.retain(|&picture| *picture != leds);
            self.device.pause(if look < 14 { 50 } else { 37 });
        }
        assert!(unseen.is_empty(), "{unseen:?}");
    }

    /// Makes a swap across or down, up to its tick or cross.
    pub fn start_swap(&mut self, swap @ Swap(from, to): Swap) {
        let (down, right) =
            ((from.row + 5 - self.cursor.row) % 5, (from.col + 5 - self.cursor.col) % 5);
        let hold = if from.row == to.row { "A" } else { "B" };
        ["b".repeat(down), "a".repeat(right), hold.into()]
            .concat()
            .chars()
            .for_each(|button| self.device.press(button));
        self.cursor = from;
        let verdict = self.game.start(swap);
        if verdict.is_legal() {
            self.score += diamond::matched(&diamond::to_rows(self.game.board())).len();
        }
        assert_eq!(self.device.leds(), if verdict.is_legal() { TICK } else { CROSS });
        assert_eq!(self.device.log(), [format!("move {swap}: {}", verdict.answer())]);
        self.game.settle();
    }

    /// Plays the best swap, and returns what is logged after its score.
    pub fn play_best(&mut self) -> Vec<String> {
        self.start_swap(self.game.board().hint().unwrap());
        let mut log = Vec::new();
        while log.is_empty() {
            self.device.pause(200);
            log = self.device.log();
        }
        assert_eq!(log.remove(0), format!("score {}", self.score));
        // The moves that are left hide the board for this long.
        self.device.pause(500);
        log
    }

    pub fn play_illegal(&mut self) {
        let mut down =
            (0..4).map(|row| Pos::new(row, 0)).map(|pos| Swap(pos, pos.step(Direction::South)));
        let off_board = Swap(Pos::new(4, 0), Pos::new(5, 0));
        self.start_swap(
            down.find(|&swap| !self.game.board().check(swap).is_legal()).unwrap_or(off_board),
        );
        self.device.pause(900);
    }
}

pub fn plays_by_itself_and_shares_the_buttons(device: &mut impl Device) {
    let mut player = Player::new(device);
    player.play_illegal();
    player.check_board();
    assert!(player.play_best().is_empty());
    player.check_board();

    // Had the game written anything, it would come before this answer.
    player.device.exchange(&DIAMOND_IN[..80], "Ok!\n");
    assert!(player.device.screen_after("b").contains(" 2 [R]"));
    player.device.press('&');
    player.check_board();
    assert!(player.device.screen_after("&").contains(" 2 [R]"));
    assert_eq!(player.device.log(), ["board received", "playing LEDs", "playing Received"]);
}
