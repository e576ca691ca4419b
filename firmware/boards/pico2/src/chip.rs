//! What the RP2350 has of its own, for `board`. The Pico's `chip.rs` explains each item.

use crate::hal::clocks::ClocksManager;
use crate::hal::pac::{self, Interrupt};
pub(crate) use crate::hal::pac::{USB as UsbRegisters, USB_DPRAM as UsbMemory};
use crate::hal::reboot::{RebootArch, RebootKind, reboot};
use crate::hal::rom_data::sys_info_api::chip_info;
use crate::hal::timer::{self, CopyableTimer0};

pub(crate) type Timer = timer::Timer<CopyableTimer0>;
pub(crate) type Alarm = timer::Alarm0<CopyableTimer0>;

pub(crate) const QUEUE: usize = 90_000;
pub(crate) const ALARM_INTERRUPT: Interrupt = Interrupt::TIMER0_IRQ_0;
pub(crate) const HAS_ERRATUM_E15: bool = false;
pub(crate) const USB_PRODUCT: u16 = 0x0009;

/// # Safety
///
/// Call it once, and take these from the peripherals in no other way.
pub(crate) unsafe fn own_parts(
    resets: &mut pac::RESETS,
    clocks: &ClocksManager,
) -> (Timer, UsbRegisters, UsbMemory) {
    // SAFETY: the caller's promise.
    let chip = unsafe { pac::Peripherals::steal() };
    (Timer::new_timer0(chip.TIMER0, resets, clocks), chip.USB, chip.USB_DPRAM)
}

pub(crate) fn reboot_into_bootsel() -> ! {
    let kind = RebootKind::BootSel { picoboot_disabled: false, msd_disabled: false };
    reboot(kind, RebootArch::Normal)
}

pub(crate) fn unique_id() -> u64 {
    match chip_info() {
        Ok(Some(info)) => u64::from(info.wafer_id) << 32 | u64::from(info.device_id),
        _ => 0,
    }
}
