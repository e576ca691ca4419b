//! The flash controller.

use cortex_m::asm::{dmb, dsb};
use cortex_m::interrupt::free;
use gridfall_runtime::Controller;
use microbit::pac::{NVMC, UART0};

use crate::uart;

/// A page, and the bytes that the line brings in its longest erase, and a quarter more.
#[cfg(feature = "v1")]
const SIZES: (usize, usize) = (1024, 324);
#[cfg(feature = "v2")]
const SIZES: (usize, usize) = (4096, 1292);

/// The HAL has no driver for the v1, and the v2's would not listen to the line.
pub(crate) struct Nvmc;

impl Controller for Nvmc {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = SIZES.0;

    #[inline(never)]
    unsafe fn erase(address: u32) {
        // SAFETY: nothing else uses the controller, nor the UART while interrupts are off.
        let (nvmc, line) = unsafe { (&*NVMC::ptr(), &*UART0::ptr()) };
        let registers = Registers {
            erase_page: nvmc.erasepage().as_ptr(),
            is_ready: nvmc.ready.as_ptr(),
            line: uart::Receiver::of(line),
        };
        let (mut held, mut len, mut taken) = ([0; SIZES.1], 0, 0);
        nvmc.config.write(|w| w.wen().een());
        wait_until_ready(nvmc);
        free(|_| {
            // Queueing many bytes outlasts the UART's own six, so it listens between them.
            loop {
                // SAFETY: the registers are real, and the caller vouches for the page.
                len =
                    unsafe { listen(&registers, (taken == 0).then_some(address), &mut held, len) };
                let Some(&byte) = held[..len].get(taken) else { break };
                uart::receive(byte);
                taken += 1;
            }
        });
        nvmc.config.write(|w| w.wen().ren());
    }

    /// Each word stalls the chip for less than a byte's time, and interrupts run between.
    unsafe fn write(address: u32, bytes: &[u8]) {
        // SAFETY: nothing else uses the controller.
        let nvmc = unsafe { &*NVMC::ptr() };
        nvmc.config.write(|w| w.wen().wen());
        for (i, &word) in bytes.as_chunks().0.iter().enumerate() {
            wait_until_ready(nvmc);
            // SAFETY: the caller vouches for the address.
            unsafe { (address as *mut u32).add(i).write_volatile(u32::from_le_bytes(word)) };
            dmb();
        }
        wait_until_ready(nvmc);
        nvmc.config.write(|w| w.wen().ren());
    }
}

/// The barrier lets a change of mode reach the controller first.
fn wait_until_ready(nvmc: &microbit::pac::nvmc::RegisterBlock) {
    dsb();
    while nvmc.ready.read().bits() == 0 {}
}

struct Registers {
    erase_page: *mut u32,
    is_ready: *mut u32,
    line: uart::Receiver,
}

/// Erases `page`, if any, and meanwhile adds what the UART receives to the `len` bytes
/// of `held`. Returns their new number. Code in flash would stall until the end.
// SAFETY: start-up copies `.data` to RAM, where code may run.
#[unsafe(link_section = ".data.listen")]
#[inline(never)]
unsafe fn listen(
    at: &Registers,
    page: Option<u32>,
    held: &mut [u8; SIZES.1],
    mut len: usize,
) -> usize {
    // SAFETY: the caller vouches for the registers and the page.
    unsafe {
        if let Some(page) = page {
            at.erase_page.write_volatile(page);
        }
        loop {
            if len < SIZES.1
                && let Some(byte) = at.line.take()
            {
                held[len] = byte;
                len += 1;
            }
            if at.is_ready.read_volatile() != 0 {
                return len;
            }
        }
    }
}
