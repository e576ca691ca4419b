//! Every kind of failure restarts the board.

use gridfall_tests::console::Device as _;
use gridfall_tests::{DIAMOND_ANS, DIAMOND_IN};
use gridfall_xtask::emulator::Emulator;

use crate::rig::{self, Rig};

const UDF: u16 = 0xde00;
const PUSH_R0_TO_R7: u16 = 0xb4ff;
const BRANCH_BACK_ONE: u16 = 0xe7fd;
const MOV_R4_R0: u16 = 0x4604;
const CALL_R4: u16 = 0x47a0;

pub fn each_fault_restarts<E: Emulator>(mut rig: Rig<E>, is_up: fn(&mut Rig<E>) -> bool) {
    let [bottom, top] = ["_stack_end", "_stack_start"].map(|name| rig.probe.address(name));
    let (code, location) = (top - 8, bottom + 16);
    let [acquire, bounds] =
        ["_defmt_acquire", "panic_bounds_check"].map(|part| rig.probe.symbol(part).unwrap() | 1);
    let hard_fault = format!("hard fault at {code:#x}");
    let panic = "panic at :0: index out of bounds: the len is 8 but the index is 9";
    for (program, entry, registers, line) in [
        ([UDF; 4], code, [0; 3], Some(&*hard_fault)),
        ([PUSH_R0_TO_R7, BRANCH_BACK_ONE, UDF, UDF], code, [0; 3], Some("stack overflow")),
        ([UDF; 4], bounds, [9, 8, location], Some(panic)),
        // Taking the logger twice panics inside defmt, which then cannot log.
        ([MOV_R4_R0, CALL_R4, CALL_R4, UDF], code, [acquire, 0, 0], None),
    ] {
        rig.chip.run(700).unwrap();
        rig.probe.log(&mut rig.chip);
        for (address, &[low, high]) in (code..).step_by(4).zip(program.as_chunks().0) {
            rig.chip.write(address, u32::from(low) | u32::from(high) << 16).unwrap();
        }
        // Zeros serve as a source location with an empty file name.
        (0..4).for_each(|i| rig.chip.write(location + 4 * i, 0).unwrap());

        rig.chip.call(entry, &registers, rig.probe.symbol("fault7restart").unwrap()).unwrap();
        assert_eq!(rig.probe.log(&mut rig.chip), Vec::from_iter(line));
        assert!(rig.chip.read(rig.probe.address("_SEGGER_RTT"), 10).unwrap() == b"SEGGER RTT");

        rig.chip.run(1500).unwrap();
        assert_eq!(rig.chip.read(location, 4).unwrap(), [0xcc; 4], "start-up paints the stack");
        assert!(is_up(&mut rig));
    }
}

fn answers<E: Emulator>(rig: &mut Rig<E>) -> bool {
    rig.send(DIAMOND_IN.as_bytes());
    rig.read(&|text| text.ends_with("move!\n")) == DIAMOND_ANS
}

#[test]
fn on_a_microbit_v1() {
    each_fault_restarts(rig::microbit_v1(), answers);
}

#[test]
fn on_a_microbit_v2() {
    each_fault_restarts(rig::microbit_v2(), answers);
}
