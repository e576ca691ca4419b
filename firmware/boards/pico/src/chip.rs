//! What the RP2040 has of its own, for `board`.

use crate::hal::clocks::ClocksManager;
use crate::hal::pac::{self, Interrupt};
pub(crate) use crate::hal::pac::{USBCTRL_DPRAM as UsbMemory, USBCTRL_REGS as UsbRegisters};
pub(crate) use crate::hal::timer::{Alarm0 as Alarm, Timer};
use crate::rom::{Routines, with_routines};

/// Falling dominoes, in the RAM that the grid and the stack leave.
pub(crate) const QUEUE: usize = 26_000;
pub(crate) const ALARM_INTERRUPT: Interrupt = Interrupt::TIMER_IRQ_0;
pub(crate) const HAS_ERRATUM_E15: bool = true;
/// The Pico SDK's product ID for a serial port. picotool tells the chips apart by it.
pub(crate) const USB_PRODUCT: u16 = 0x000a;

/// The timer and the USB controller, whose names differ between the chips.
///
/// # Safety
///
/// Call it once, and take these from the peripherals in no other way.
pub(crate) unsafe fn own_parts(
    resets: &mut pac::RESETS,
    clocks: &ClocksManager,
) -> (Timer, UsbRegisters, UsbMemory) {
    // SAFETY: the caller's promise.
    let chip = unsafe { pac::Peripherals::steal() };
    (Timer::new(chip.TIMER, resets, clocks), chip.USBCTRL_REGS, chip.USBCTRL_DPRAM)
}

pub(crate) fn reboot_into_bootsel() -> ! {
    crate::hal::rom_data::reset_to_usb_boot(0, 0)
}

/// The RP2040 has no ID, but its flash has.
pub(crate) fn unique_id() -> u64 {
    // SAFETY: the function is in RAM, and only reads the flash.
    with_routines(|routines| unsafe { read_flash_id(routines) })
}

// SAFETY: start-up copies `.data` to RAM, where code may run.
#[unsafe(link_section = ".data.read_flash_id")]
#[inline(never)]
unsafe fn read_flash_id(routines: &Routines) -> u64 {
    /// The command is followed by four bytes of nothing, and then by the ID's eight.
    const READ_UNIQUE_ID: u32 = 0x4b;
    const BYTES: u32 = 1 + 4 + 8;
    /// GPIO_QSPI_SS_CTRL, and its override of the pin.
    const SELECT: *mut u32 = 0x4001_800c as *mut u32;
    const FORCE_LOW: u32 = 2 << 8;
    const FORCE_HIGH: u32 = 3 << 8;
    /// The SSI's SR and DR0.
    const STATUS: *const u32 = 0x1800_0028 as *const u32;
    const HAS_RECEIVED: u32 = 1 << 3;
    const DATA: *mut u32 = 0x1800_0060 as *mut u32;

    let (mut id, mut sent) = (0, 0);
    // SAFETY: nothing here is in flash. Leaving XIP makes the SSI a plain SPI of bytes, and
    // the flush ends the override.
    unsafe {
        (routines.connect)();
        (routines.exit_xip)();
        SELECT.write_volatile(FORCE_LOW);
        while sent < BYTES {
            DATA.write_volatile(if sent == 0 { READ_UNIQUE_ID } else { 0 });
            while STATUS.read_volatile() & HAS_RECEIVED == 0 {}
            id = id << 8 | u64::from(DATA.read_volatile() as u8);
            sent += 1;
        }
        SELECT.write_volatile(FORCE_HIGH);
        (routines.flush_cache)();
        (routines.enter_xip)();
    }
    id
}
