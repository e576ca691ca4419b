//! What the portable cases need on a chip: a heap for the models, and a report of a fault.
//!
//! The runner starts the image afresh for each test, and hears from it by semihosting.

#![no_std]
#![no_main]

#[path = "../../tests/libraries/portable.rs"]
mod portable;

use embedded_alloc::LlffHeap;

/// All that the stack and the statics leave.
const HEAP_BYTES: usize = 6 * 1024 - 64;

#[global_allocator]
static HEAP: LlffHeap = LlffHeap::empty();

#[embedded_test::setup]
fn setup() {
    // SAFETY: this runs once after each reset, before anything allocates.
    unsafe {
        embedded_alloc::init!(HEAP, HEAP_BYTES);
    }
}

// The allocator's critical section.
#[cfg(target_arch = "arm")]
use cortex_m as _;

#[cfg(target_arch = "arm")]
#[cortex_m_rt::exception]
unsafe fn HardFault(frame: &cortex_m_rt::ExceptionFrame) -> ! {
    panic!("hard fault at {:#x}", frame.pc())
}

// SAFETY: riscv-rt wants this name, and nothing else has it.
#[cfg(target_arch = "riscv32")]
#[unsafe(export_name = "ExceptionHandler")]
extern "C" fn exception(_: &riscv_rt::TrapFrame) -> ! {
    use riscv::register::{mcause, mepc};
    panic!("exception {} at {:#x}", mcause::read().code(), mepc::read())
}
