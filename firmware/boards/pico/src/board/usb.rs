//! A USB serial port.

use gridfall_app::Line;
use usb_device::bus::UsbBusAllocator;
use usb_device::device::{
    StringDescriptors, UsbDevice, UsbDeviceBuilder, UsbDeviceState, UsbVidPid,
};
use usbd_serial::{CdcAcmClass, USB_CLASS_CDC};

use crate::hal::usb::UsbBus;

/// Those of the Pico SDK's own serial port on an RP2040. gridfall has none of its own.
const ID: UsbVidPid = UsbVidPid(0x2e8a, 0x000a);
const PACKET: u16 = 64;

/// The buffer control word of endpoint 2 IN, which carries the answers, on both chips.
const ANSWERS: *mut u32 = 0x5010_0090 as *mut u32;
const AVAILABLE: u32 = 1 << 10;
const DATA1: u32 = 1 << 13;
const FULL: u32 = 1 << 15;
/// A host that has dropped DTR moves data for a little longer. This is about 10 ms.
const PARTING: (u32, u32) = (100, 12_500);

pub(crate) struct Usb<'a> {
    device: UsbDevice<'a, UsbBus>,
    class: CdcAcmClass<'a, UsbBus>,
    is_addressed: bool,
    is_open: bool,
    /// A host holds back full packets until a shorter one follows.
    was_full: bool,
}

impl<'a> Usb<'a> {
    pub(crate) fn new(bus: &'a UsbBusAllocator<UsbBus>) -> Option<Self> {
        let class = CdcAcmClass::new(bus, PACKET);
        let names = StringDescriptors::default().manufacturer("gridfall").product("gridfall judge");
        let device = UsbDeviceBuilder::new(bus, ID).strings(&[names]).ok()?;
        let device = device.device_class(USB_CLASS_CDC).max_packet_size_0(64).ok()?.build();
        Some(Self { device, class, is_addressed: false, is_open: false, was_full: false })
    }

    /// Leaves nothing of a closed connection in the controller, for the next to find.
    fn part(&mut self) {
        for _ in 0..PARTING.0 {
            self.device.poll(&mut [&mut self.class]);
            if self.class.dtr() {
                break;
            }
            self.read(&mut [0; PACKET as usize]);
            cortex_m::asm::delay(PARTING.1);
        }
        // SAFETY: the word is this endpoint's alone, and a host that still asked for the
        // packet would have had it by now. The HAL has no way to take one back.
        unsafe {
            let word = ANSWERS.read_volatile();
            if word & AVAILABLE != 0 {
                ANSWERS.write_volatile((word & !(AVAILABLE | FULL)) ^ DATA1);
            }
        }
        self.was_full = false;
    }
}

impl Line for Usb<'_> {
    fn poll(&mut self) -> bool {
        self.device.poll(&mut [&mut self.class]);
        let is_addressed = self.device.state() != UsbDeviceState::Default;
        let before = (self.is_addressed, self.is_open);
        (self.is_addressed, self.is_open) = (is_addressed, self.class.dtr());
        // After a reset, the HAL has cleared the endpoints itself.
        if before.1 && !self.is_open && is_addressed {
            self.part();
        }
        before != (self.is_addressed, self.is_open)
    }

    fn read(&mut self, packet: &mut [u8; PACKET as usize]) -> usize {
        self.class.read_packet(packet).unwrap_or(0)
    }

    fn write(&mut self, bytes: &[u8]) -> usize {
        if bytes.is_empty() && !self.was_full {
            return 0;
        }
        let sent = self.class.write_packet(bytes);
        sent.inspect(|&len| self.was_full = len == PACKET.into()).unwrap_or(0)
    }
}
