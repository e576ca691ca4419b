//! A panic, a hard fault and a stack overflow are each logged, and restart the board.

use core::sync::atomic::{AtomicBool, Ordering};

use cortex_m_rt::ExceptionFrame;

/// Time for a probe to read the message, which the restart wipes.
const GRACE_CYCLES: u32 = 10_000_000;
/// With less stack than this left, a hard fault is taken for an overflow.
const LAST_OF_STACK: u32 = 256;

#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    let (file, line) = info.location().map_or(("", 0), |at| (at.file(), at.line()));
    let message = info.message();
    fail(&|| {
        defmt::error!("panic at {=str}:{=u32}: {}", file, line, defmt::Display2Format(&message))
    })
}

/// It uses no stack until it knows that there is some: a fault in here would lock
/// the processor up.
// SAFETY: the vector table wants this name, and nothing else has it.
#[unsafe(no_mangle)]
// SAFETY: it never returns, so it owes its caller no register.
#[unsafe(naked)]
extern "C" fn HardFault() -> ! {
    core::arch::naked_asm!(
        "mov r0, sp",
        "ldr r1, =_stack_end + {last}",
        "cmp r0, r1",
        "bhs 2f",
        "ldr r1, =_stack_start",
        "mov sp, r1",
        "movs r0, #0",
        "2: bl {report}",
        ".ltorg",
        last = const LAST_OF_STACK,
        report = sym report,
    )
}

extern "C" fn report(frame: Option<&ExceptionFrame>) -> ! {
    fail(&|| match frame {
        Some(frame) => defmt::error!("hard fault at {=u32:#x}", frame.pc()),
        None => defmt::error!("stack overflow"),
    })
}

fn fail(log: &dyn Fn()) -> ! {
    static IS_FAILING: AtomicBool = AtomicBool::new(false);
    cortex_m::interrupt::disable();
    // If the failure was inside a defmt call, logging it panics and comes back here.
    if !IS_FAILING.load(Ordering::Relaxed) {
        IS_FAILING.store(true, Ordering::Relaxed);
        log();
    }
    restart()
}

/// Not inlined, so that a debugger can stop here.
#[inline(never)]
fn restart() -> ! {
    cortex_m::asm::delay(GRACE_CYCLES);
    cortex_m::peripheral::SCB::sys_reset()
}
