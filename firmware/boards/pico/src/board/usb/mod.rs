//! A USB serial port.

mod buffers;
mod frames;

use buffers::HaltWatcher;
use frames::Frames;
use gridfall_app::{Line, Micros};
use usb_device::bus::UsbBusAllocator;
use usb_device::device::{
    StringDescriptors, UsbDevice, UsbDeviceBuilder, UsbDeviceState, UsbVidPid,
};
use usbd_serial::CdcAcmClass;

use crate::chip::{self, Timer};
use crate::hal::usb::UsbBus;

/// Those of the Pico SDK's serial port. Raspberry Pi lets a device that needs no special
/// driver use them, with strings of its own.
const ID: UsbVidPid = UsbVidPid(0x2e8a, chip::USB_PRODUCT);
const PACKET: u16 = 64;
/// A host that has dropped DTR, or asked for a reboot, uses the bus for a little longer.
const PARTING: Micros = 10_000;
/// As with the SDK's port, opening it at this rate reboots the board into BOOTSEL.
const REBOOT_BAUD: u32 = 1200;

pub(crate) struct Usb<'a> {
    device: UsbDevice<'a, UsbBus>,
    class: CdcAcmClass<'a, UsbBus>,
    timer: Timer,
    frames: Frames,
    is_addressed: bool,
    is_open: bool,
    /// A host holds back full packets until a shorter one follows.
    was_full: bool,
}

impl<'a> Usb<'a> {
    pub(crate) fn new(
        bus: &'a UsbBusAllocator<UsbBus>,
        serial_number: &'a str,
        timer: Timer,
    ) -> Option<Self> {
        let class = CdcAcmClass::new(bus, PACKET);
        let names = StringDescriptors::default().manufacturer("gridfall").product("gridfall judge");
        let device = UsbDeviceBuilder::new(bus, ID).strings(&[names.serial_number(serial_number)]);
        // The SDK's port is composite too. Windows remembers a driver for each ID and serial
        // number, so with another class, a Pico that has run an SDK program might get no port.
        let device = device.ok()?.composite_with_iads().max_packet_size_0(64).ok()?.build();
        let frames = Frames::new(timer);
        Some(Self {
            device,
            class,
            timer,
            frames,
            is_addressed: false,
            is_open: false,
            was_full: false,
        })
    }

    fn serve_requests(&mut self) {
        self.device.poll(&mut [&mut HaltWatcher, &mut self.class]);
        buffers::acknowledge(self.class.read_ep().address());
    }

    /// Serves a host that is leaving, and drops what it sends, unless it `is_back`.
    fn see_off(&mut self, is_back: fn(&Self) -> bool) {
        let start = self.timer.get_counter_low();
        while self.timer.get_counter_low().wrapping_sub(start) < PARTING {
            self.serve_requests();
            if is_back(self) {
                break;
            }
            self.read(&mut [0; PACKET as usize]);
        }
    }
}

impl Line for Usb<'_> {
    fn poll(&mut self) -> bool {
        self.serve_requests();
        if self.class.line_coding().data_rate() == REBOOT_BAUD {
            self.see_off(|_| false);
            chip::reboot_into_bootsel();
        }
        let is_addressed = self.device.state() != UsbDeviceState::Default;
        let before = (self.is_addressed, self.is_open);
        (self.is_addressed, self.is_open) = (is_addressed, self.class.dtr());
        // Nothing of a closed connection may stay in the controller, for the next to find.
        // After a reset, the HAL has cleared the endpoints itself.
        if before.1 && !self.is_open && is_addressed {
            self.see_off(|usb| usb.class.dtr());
            buffers::take_back(self.class.write_ep().address());
            self.was_full = false;
        }
        before != (self.is_addressed, self.is_open)
    }

    fn read(&mut self, packet: &mut [u8; PACKET as usize]) -> usize {
        self.class.read_packet(packet).unwrap_or(0)
    }

    fn write(&mut self, bytes: &[u8]) -> usize {
        let has_work = !bytes.is_empty() || self.was_full;
        if !has_work || buffers::is_waiting(self.class.write_ep().address()) {
            return 0;
        }
        if chip::HAS_ERRATUM_E15 {
            self.frames.wait_until_early();
        }
        let sent = self.class.write_packet(bytes);
        sent.inspect(|&len| self.was_full = len == PACKET.into()).unwrap_or(0)
    }
}
