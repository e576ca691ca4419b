//! Whole moves on random boards, against the naive model.

use gridfall_tests::blast::{COLOURS, Cell, Kind, Model, all};
use gridfall_tests::{Dice, rounds};

use crate::diamond::{Random, Swap};
use crate::rules::Grid;
use crate::{Direction, model_of, position_of, step};

/// It has no run. Of a hundred cells, about `specials` are special gems.
fn any_board(dice: &mut Dice, specials: usize) -> Model {
    let mut model = Model { cells: [[Cell::HOLE; 8]; 8], frost: [[false; 8]; 8] };
    let (holes, colours) = (dice.pick(&[0, 10]), dice.pick(&[3, 4, 6]));
    for (row, col) in all() {
        if dice.below(100) < holes {
            continue;
        }
        let kind = match dice.below(100) < specials {
            true => dice.pick(&[Kind::Row, Kind::Column, Kind::Bomb, Kind::Bomb, Kind::Prism]),
            false => Kind::Plain,
        };
        model.frost[row][col] = dice.below(2) == 0;
        while model.cells[row][col] == Cell::HOLE || model.has_run() {
            let gem = Cell { colour: dice.pick(&COLOURS[..colours]), kind };
            model.cells[row][col] = if kind == Kind::Prism { Cell::PRISM } else { gem };
        }
    }
    model
}

#[test]
fn moves_hints_and_chains_are_the_models_even_on_a_board_full_of_special_gems() {
    let (mut dice, mut made) = (Dice::new(1), 0);
    for round in 0..rounds(2000) {
        let mut model = any_board(&mut dice, [0, 5, 15, 40, 100][round % 5]);
        let mut random = Random::new(round as u32);
        let (mut position, moves) = (position_of(&model, random), model.moves());
        for swap in Grid::cells().flat_map(|pos| Direction::ALL.map(|way| Swap(pos, pos.step(way))))
        {
            assert_eq!(position.allows(swap), moves.contains(&swap), "{swap} on\n{model}");
        }
        let Some(hint) = position.hint() else {
            assert!(moves.is_empty());
            continue;
        };
        assert_eq!(model.gain(hint), model.gain(model.greedy()), "{hint} on\n{model}");

        let (swap, before) = (dice.pick(&moves), model);
        let (points, specials) = model.play(swap, || COLOURS[random.below(6) as usize]);
        position.start(swap);
        while step(&mut position).is_some() {}
        let found = model_of(&position);
        assert!(found == model, "{swap} on\n{before}gave\n{found}and not\n{model}");
        assert_eq!(position.points as usize, points);
        made += specials;
    }
    assert!(made > rounds(500), "{made}");
}

#[test]
fn a_move_stops_at_its_fiftieth_wave_and_leaves_a_board_to_play_on() {
    let mut model = any_board(&mut Dice::new(2), 0);
    model.cells[0] = [Cell { colour: b'R', kind: Kind::Plain }; 8];
    let mut position = position_of(&model, Random::new(0));
    position.waves = 50;
    assert!(step(&mut position).is_none() && position.shuffle_if_stuck());
    assert!(!model_of(&position).has_run() && position.hint().is_some());
}

#[test]
fn a_board_with_no_move_is_shuffled_and_keeps_its_gems_holes_and_frost() {
    let mut model = any_board(&mut Dice::new(3), 0);
    for (row, col) in all() {
        model.cells[row][col] = Cell { colour: COLOURS[(row * 2 + col) % 6], kind: Kind::Plain };
    }
    model.cells[0][0] = Cell::HOLE;
    model.cells[4][4].kind = Kind::Bomb;
    let mut position = position_of(&model, Random::new(0));
    assert!(model.moves().is_empty() && position.shuffle_if_stuck());
    let after = model_of(&position);
    let gems = |model: &Model| {
        let mut gems = Vec::from_iter(model.cells.concat().iter().map(|cell| format!("{cell:?}")));
        gems.sort();
        gems
    };
    assert_eq!(
        (gems(&after), after.cells[0][0], after.frost),
        (gems(&model), Cell::HOLE, model.frost)
    );
    assert!(!after.has_run() && !after.moves().is_empty());

    // Two special gems side by side are a move.
    model.cells[4][5].kind = Kind::Row;
    assert!(!position_of(&model, Random::new(0)).shuffle_if_stuck());
}
