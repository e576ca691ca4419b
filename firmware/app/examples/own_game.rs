//! A whole game of one's own: pick enough apples before the moves run out. The round adds the
//! cursor, touch, motion, hints, undo, the pages and the saves. `cargo run --example own_game`
//! plays a move, saves it, and writes a picture of the screen.

use core::fmt::{self, Write};

use gridfall_core::diamond::{Board, Event, Match, Random, Swap, Tile, Verdict};
use gridfall_core::play::{About, Effects, Figure, Goal, Help, Look, Mode, Picture, Round, Rules};
use gridfall_core::play::{Sketch, Standing, Status};
use gridfall_core::save::{Error, Reader, Writer, require};
use gridfall_core::{Direction, Pos};

/// This is the word for a device's list of modes.
pub type Orchard = Round<Harvest>;

const SIDE: usize = 6;
const APPLES: u8 = 20;
const MOVES: u8 = 15;

#[rustfmt::skip]
const PICTURES: &[Picture; 4] = &[
    Picture { name: "apple", colour: [230, 40, 40], rows: &["...+..", ".####.", "#o####", "######", "######", ".#..#."] },
    Picture { name: "pear", colour: [150, 220, 50], rows: &["..+...", "..##..", "..##..", ".o###.", "######", ".####."] },
    Picture { name: "banana", colour: [255, 220, 50], rows: &[".....+", "....o#", "....##", "...##.", "####..", ".##..."] },
    Picture { name: "berries", colour: [150, 90, 255], rows: &["o#..o#", "##..##", "..o#..", "..##..", "o#..o#", "##..##"] },
];

/// The number of its picture.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Fruit(u8);

const APPLE: Fruit = Fruit(0);
const FRUIT: [Fruit; 4] = [APPLE, Fruit(1), Fruit(2), Fruit(3)];

impl Tile for Fruit {
    type Colour = u8;

    fn colour(self) -> Option<u8> {
        Some(self.0)
    }
}

const fn look_of(fruit: Fruit) -> Look {
    Look::of(Figure::Own(&PICTURES[fruit.0 as usize]))
}

const HELP: Help = Help {
    picture: Sketch {
        rows: &["aap", "ppa"],
        key: &[('a', look_of(APPLE)), ('p', look_of(Fruit(1)))],
        held: Some((Pos::new(1, 2), Direction::North)),
    },
    text: &["Line up 3 alike.", "Pick 20 apples in", "15 moves."],
};

/// The rules, and all that a game of them must remember.
#[derive(Clone, Debug)]
pub struct Harvest {
    board: Board<SIDE, SIDE, Fruit>,
    random: Random,
    score: u32,
    apples: u8,
    moves_left: u8,
}

impl Rules for Harvest {
    const ABOUT: About =
        About { side: SIDE, ..About::new(Mode::new(128, "Orchard"), "Pick the apples", &[HELP]) };

    fn deal(seed: u32) -> Option<Self> {
        let (mut board, mut random) = (Board::new([[APPLE; SIDE]; SIDE]), Random::new(seed));
        board.deal(&FRUIT, &mut random).ok()?;
        Some(Self { board, random, score: 0, apples: 0, moves_left: MOVES })
    }

    fn check(&self, swap: Swap) -> Verdict {
        if self.board.check(swap).is_legal() { Verdict::Allowed } else { Verdict::NoRun }
    }

    fn swap(&mut self, swap: Swap) {
        self.board = self.board.swapped(swap).unwrap_or(self.board);
    }

    fn wave(&mut self, effects: &mut Effects) {
        if self.board.matches().next().is_none() && self.board.hint().is_none() {
            effects.has_shuffled = self.board.deal(&FRUIT, &mut self.random).is_ok();
        }
        let mut gaps = self.board.clear(self.board.matches().flat_map(Match::cells), |event| {
            self.score += 10 * effects.number;
            if let Event::Cleared { gem: APPLE, .. } = event {
                self.apples = APPLES.min(self.apples + 1);
            }
            effects.record(event);
        });
        self.board.fall(&mut gaps, |event| effects.record(event));
        let new_fruit = |_| FRUIT[self.random.below(4) as usize];
        self.board.refill(gaps, new_fruit, |event| effects.record(event));
    }

    fn hint(&self) -> Option<Swap> {
        self.board.hint()
    }

    fn status(&self) -> Status {
        let goal = Goal { name: "Apples", count: self.apples.into(), needed: Some(APPLES.into()) };
        Status {
            score: self.score,
            goal: Some(goal),
            moves_left: Some(self.moves_left),
            standing: if self.apples == APPLES { Standing::Won } else { Standing::Playing },
            ..Status::default()
        }
    }

    fn look(&self, pos: Pos) -> Look {
        self.board.get(pos).map(look_of).unwrap_or_default()
    }

    fn set_moves_left(&mut self, moves: u8) {
        self.moves_left = moves;
    }

    fn remark(&self, words: &mut dyn Write) -> fmt::Result {
        write!(words, "{} apples picked", self.apples)
    }

    fn write(&self, writer: &mut Writer<'_>) {
        self.board.gems().iter().for_each(|row| writer.put(&row.map(|fruit| fruit.0)));
        writer.put(&self.random.state.to_le_bytes());
        writer.put(&self.score.to_le_bytes());
        writer.put(&[self.apples, self.moves_left]);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Error> {
        let mut rows = [[APPLE; SIDE]; SIDE];
        for row in &mut rows {
            *row = reader.take()?.map(Fruit);
            require(row.iter().all(|fruit| FRUIT.contains(fruit)))?;
        }
        let random = Random { state: u64::from_le_bytes(reader.take()?) };
        let score = u32::from_le_bytes(reader.take()?);
        let [apples, moves_left] = reader.take()?;
        require(apples <= APPLES && moves_left <= MOVES)?;
        Ok(Self { board: Board::new(rows), random, score, apples, moves_left })
    }
}

/// On a board, the loop is that of the crate's README, with this list of modes.
#[cfg(not(target_os = "none"))]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    use std::{env, fs};

    use embedded_graphics::framebuffer::{Framebuffer, buffer_size};
    use embedded_graphics::pixelcolor::{Rgb888, raw::BigEndian};
    use gridfall_app::{Classic, Command, Handheld, Setup};

    const BYTES: usize = buffer_size::<Rgb888>(240, 240);
    let mut display = Framebuffer::<Rgb888, _, BigEndian, 240, 240, BYTES>::new();
    let mut handheld = Handheld::<(Classic, Orchard)>::new(Setup::new(&[], &display)?);
    let [save_path, picture_path] =
        ["save", "png"].map(|it| env::temp_dir().join("orchard").with_extension(it));
    if let Ok(save) = fs::read(&save_path) {
        handheld.restore(&save)?;
    }

    // It stands in for a player, who buys a hint and follows it.
    handheld.command(Command::Resume(Harvest::ABOUT.mode, 2003), 0, drop);
    handheld.command(Command::Hint, 0, drop);
    for pos in handheld.view().hint.into_iter().flatten() {
        handheld.command(Command::Point(pos), 0, drop);
    }
    let mut now = 0;
    while let Some(wait) = handheld.update(|_| false, &mut display, now, drop)?.wait {
        now += wait;
    }
    if let Some(save) = handheld.take_save() {
        handheld.set_saving_failed(fs::write(&save_path, save).is_err());
    }

    let mut png = png::Encoder::new(fs::File::create(&picture_path)?, 240, 240);
    png.set_color(png::ColorType::Rgb);
    png.write_header()?.write_image_data(display.data())?;
    println!("Score {}. The screen is in {}", handheld.view().score, picture_path.display());
    Ok(())
}
