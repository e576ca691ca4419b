//! Either Pico with a Waveshare Pico-LCD-1.3: pins, clocks and the loop.
//! `main.rs` gives it the chip's `hal`, and what differs between the two in `chip`.

mod flash;
mod lcd;
mod sleep;
mod usb;

use core::fmt::Write;

use embedded_hal::digital::OutputPin;
use embedded_hal_bus::spi::ExclusiveDevice;
use gridfall_app::{Handheld, Key, Link, PackedChain, Setup, is_down, packed_capacity};
use gridfall_core::judge::strict::MAX_SIDE;
use gridfall_runtime::{Flash, SLEEP_AFTER, log};
use mipidsi::interface::SpiInterface;
use usb_device::bus::UsbBusAllocator;

use crate::hal::clocks::{Clock, init_clocks_and_plls};
use crate::hal::fugit::HertzU32;
use crate::hal::gpio::Interrupt::{EdgeHigh, EdgeLow};
use crate::hal::gpio::{FunctionSpi, PinState, Pins};
use crate::hal::{self, Sio, Spi, Watchdog, pac};

const CRYSTAL_HZ: u32 = 12_000_000;
/// Half of what the ST7789 allows. The Pico 2's clock divides down to 25 MHz.
const SPI_RATE: HertzU32 = HertzU32::kHz(31_250);

pub(crate) type Chain =
    PackedChain<{ packed_capacity(MAX_SIDE, MAX_SIDE) }, { crate::chip::QUEUE }>;

pub(crate) fn run(chain: &mut Chain) -> ! {
    let mut chip = pac::Peripherals::take().unwrap();
    let resets = &mut chip.RESETS;
    let mut watchdog = Watchdog::new(chip.WATCHDOG);
    let (xosc, pll_sys, pll_usb) = (chip.XOSC, chip.PLL_SYS, chip.PLL_USB);
    let clocks = init_clocks_and_plls(
        CRYSTAL_HZ,
        xosc,
        chip.CLOCKS,
        pll_sys,
        pll_usb,
        resets,
        &mut watchdog,
    );
    let clocks = clocks.ok().unwrap();
    // SAFETY: this is the only call, and nothing else here takes those parts.
    let (mut timer, usb_registers, usb_memory) = unsafe { crate::chip::own_parts(resets, &clocks) };
    let pins = Pins::new(chip.IO_BANK0, chip.PADS_BANK0, Sio::new(chip.SIO).gpio_bank0, resets);

    let mut keys = [
        (Key::Up, pins.gpio2.into_pull_up_input().into_dyn_pin()),
        (Key::Down, pins.gpio18.into_pull_up_input().into_dyn_pin()),
        (Key::Left, pins.gpio16.into_pull_up_input().into_dyn_pin()),
        (Key::Right, pins.gpio20.into_pull_up_input().into_dyn_pin()),
        (Key::Centre, pins.gpio3.into_pull_up_input().into_dyn_pin()),
        (Key::A, pins.gpio15.into_pull_up_input().into_dyn_pin()),
        (Key::B, pins.gpio17.into_pull_up_input().into_dyn_pin()),
        (Key::X, pins.gpio19.into_pull_up_input().into_dyn_pin()),
        (Key::Y, pins.gpio21.into_pull_up_input().into_dyn_pin()),
    ];
    // An edge is latched, and ends a sleep.
    for (_, pin) in &keys {
        pin.set_interrupt_enabled(EdgeLow, true);
        pin.set_interrupt_enabled(EdgeHigh, true);
    }

    let mut backlight = pins.gpio13.into_push_pull_output_in_state(PinState::Low);
    let mosi = pins.gpio11.into_function::<FunctionSpi>();
    let sck = pins.gpio10.into_function::<FunctionSpi>();
    let bus = Spi::<_, _, _, 8>::new(chip.SPI1, (mosi, sck));
    let bus = bus.init(resets, clocks.peripheral_clock.freq(), SPI_RATE, embedded_hal::spi::MODE_0);
    let select = pins.gpio9.into_push_pull_output_in_state(PinState::High);
    let Ok(spi) = ExclusiveDevice::new(bus, select, timer);
    let mut buffer = [0; 256];
    let interface = SpiInterface::new(spi, pins.gpio8.into_push_pull_output(), &mut buffer);
    let mut display =
        lcd::start(interface, pins.gpio12.into_push_pull_output(), &mut timer).unwrap();

    let names = keys.each_ref().map(|pair| pair.0);
    let mut handheld = <Handheld>::new(Setup::new(&names, &display).unwrap());
    let flash = Flash::new(flash::Rom);
    let range = flash.range();
    let mut store = handheld.load_from(flash, range).unwrap();
    // The panel wakes up full of noise, and a host would not wait for the first page.
    while handheld.update(|_| false, &mut display, 0, log).ok().unwrap().has_drawn {}
    let Ok(()) = backlight.set_high();

    let mut serial_number = heapless::String::<16>::new();
    write!(serial_number, "{:016X}", crate::chip::unique_id()).unwrap();
    let bus = hal::usb::UsbBus::new(usb_registers, usb_memory, clocks.usb_clock, true, resets);
    let bus = UsbBusAllocator::new(bus);
    let mut link = Link::new(usb::Usb::new(&bus, &serial_number, timer).unwrap(), chain, MAX_SIDE);
    let mut alarm = timer.alarm_0().unwrap();
    handheld.rest_after(SLEEP_AFTER, timer.get_counter_low());
    loop {
        let served = handheld.serve_link(&mut link, &mut display, timer.get_counter_low(), log);
        for (_, pin) in &mut keys {
            pin.clear_interrupt(EdgeLow);
            pin.clear_interrupt(EdgeHigh);
        }
        let updated =
            handheld.update(is_down(&mut keys), &mut display, timer.get_counter_low(), log);
        let was_pressed = |key| {
            let pin = &mut keys.iter_mut().find(|pair| pair.0 == key).unwrap().1;
            let was_pressed = pin.interrupt_status(EdgeLow);
            pin.clear_interrupt(EdgeLow);
            was_pressed
        };
        let has_more = handheld.keep(&mut store, was_pressed, log);
        let wait = served.ok().unwrap().and(updated.ok().unwrap()).wait;
        if handheld.is_resting() != display.is_sleeping() {
            lcd::set_dark(&mut display, &mut backlight, handheld.is_resting(), &mut timer).unwrap();
        } else if !has_more && wait != Some(0) {
            sleep::sleep(&mut alarm, wait);
        }
    }
}
