//! The least that a board needs, to start a port from: an RP2040 with five keys and a
//! 160x128 ST7735.

#![no_std]
#![no_main]

use embedded_hal::spi::MODE_0;
use gridfall_app::{Handheld, Key, Setup, is_down};
use mipidsi::options::{Orientation, Rotation};
use rp2040_hal::clocks::{Clock, init_clocks_and_plls};
use rp2040_hal::fugit::HertzU32;
use rp2040_hal::gpio::{FunctionSpi, PinState, Pins};
use rp2040_hal::{Sio, Spi, Timer, Watchdog, pac};

// SAFETY: the linker script keeps this section for the second-stage boot loader alone.
#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

#[rp2040_hal::entry]
fn main() -> ! {
    let mut chip = pac::Peripherals::take().unwrap();
    let (resets, dog) = (&mut chip.RESETS, &mut Watchdog::new(chip.WATCHDOG));
    let (xosc, sys, usb) = (chip.XOSC, chip.PLL_SYS, chip.PLL_USB);
    let clocks = init_clocks_and_plls(12_000_000, xosc, chip.CLOCKS, sys, usb, resets, dog);
    let clocks = clocks.ok().unwrap();
    let mut timer = Timer::new(chip.TIMER, resets, &clocks);
    let pins = Pins::new(chip.IO_BANK0, chip.PADS_BANK0, Sio::new(chip.SIO).gpio_bank0, resets);

    let mut keys = [
        (Key::Up, pins.gpio2.into_pull_up_input().into_dyn_pin()),
        (Key::Down, pins.gpio18.into_pull_up_input().into_dyn_pin()),
        (Key::Left, pins.gpio16.into_pull_up_input().into_dyn_pin()),
        (Key::Right, pins.gpio20.into_pull_up_input().into_dyn_pin()),
        (Key::Centre, pins.gpio3.into_pull_up_input().into_dyn_pin()),
    ];

    let mosi = pins.gpio11.into_function::<FunctionSpi>();
    let bus = Spi::<_, _, _, 8>::new(chip.SPI1, (mosi, pins.gpio10.into_function::<FunctionSpi>()));
    let bus = bus.init(resets, clocks.peripheral_clock.freq(), HertzU32::MHz(15), MODE_0);
    let select = pins.gpio9.into_push_pull_output_in_state(PinState::High);
    let Ok(spi) = embedded_hal_bus::spi::ExclusiveDevice::new(bus, select, timer);
    let (command_pin, mut buffer) = (pins.gpio8.into_push_pull_output(), [0; 256]);
    let interface = mipidsi::interface::SpiInterface::new(spi, command_pin, &mut buffer);
    let display = mipidsi::Builder::new(mipidsi::models::ST7735s, interface)
        .reset_pin(pins.gpio12.into_push_pull_output())
        .display_size(128, 160)
        .orientation(Orientation::new().rotate(Rotation::Deg90))
        .init(&mut timer);

    gridfall_runtime::wake_often(clocks.system_clock.freq().to_Hz());
    let mut display = display.ok().unwrap();
    let names = keys.each_ref().map(|pair| pair.0);
    let mut handheld = <Handheld>::new(Setup::new(&names, &display).unwrap());
    loop {
        let now = timer.get_counter_low();
        let polled = handheld.update(is_down(&mut keys), &mut display, now, gridfall_runtime::log);
        if polled.ok().unwrap().wait != Some(0) {
            cortex_m::asm::wfi();
        }
    }
}
