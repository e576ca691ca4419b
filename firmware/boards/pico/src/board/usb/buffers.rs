//! What the HAL cannot do to an endpoint's buffer. Both chips have the same controller.

use usb_device::bus::UsbBus;
use usb_device::class::{ControlOut, UsbClass};
use usb_device::control::{Recipient, Request, RequestType};
use usb_device::endpoint::EndpointAddress;

use crate::chip::{UsbMemory, UsbRegisters};

// Bits of a buffer's control word. The HAL flips `DATA1` as it offers each buffer.
const AVAILABLE: u32 = 1 << 10;
const DATA1: u32 = 1 << 13;
const FULL: u32 = 1 << 15;

/// The controller counts each endpoint's IN buffer, and then its OUT buffer.
fn index(endpoint: EndpointAddress) -> usize {
    2 * endpoint.index() + usize::from(endpoint.is_out())
}

fn word(endpoint: EndpointAddress) -> u32 {
    // SAFETY: reading it changes nothing.
    unsafe { &*UsbMemory::ptr() }.ep_buffer_control(index(endpoint)).read().bits()
}

fn set_word(endpoint: EndpointAddress, word: u32) {
    // SAFETY: no interrupt calls the HAL, and the callers know that the host is not using it.
    unsafe { (*UsbMemory::ptr()).ep_buffer_control(index(endpoint)).write(|w| w.bits(word)) };
}

/// Whether an IN endpoint holds a packet that the host has not taken.
pub(super) fn is_waiting(endpoint: EndpointAddress) -> bool {
    word(endpoint) & AVAILABLE != 0
}

/// Withdraws such a packet, which the host must have stopped asking for.
pub(super) fn take_back(endpoint: EndpointAddress) {
    if is_waiting(endpoint) {
        set_word(endpoint, (word(endpoint) & !(AVAILABLE | FULL)) ^ DATA1);
    }
}

/// Ends the interrupt for a packet that has come. The HAL does that only as the packet is
/// read, so one that had to wait would keep the processor awake.
pub(super) fn acknowledge(endpoint: EndpointAddress) {
    // SAFETY: a one clears that bit alone, and the HAL finds packets by their control word.
    unsafe { (*UsbRegisters::ptr()).buff_status().write(|w| w.bits(1 << index(endpoint))) };
}

/// When a host clears an endpoint's halt, the next packet must be DATA0 (USB 2.0, 9.4.5).
/// This sees to that, and leaves the request for usb-device to answer.
pub(super) struct HaltWatcher;

impl<B: UsbBus> UsbClass<B> for HaltWatcher {
    fn control_out(&mut self, transfer: ControlOut<'_, '_, '_, B>) {
        let request = transfer.request();
        let endpoint = EndpointAddress::from(request.index as u8 & 0x8f);
        let clears_a_halt = request.request_type == RequestType::Standard
            && request.recipient == Recipient::Endpoint
            && request.request == Request::CLEAR_FEATURE
            && request.value == Request::FEATURE_ENDPOINT_HALT;
        if !clears_a_halt || endpoint.index() == 0 {
            return;
        }
        let word = word(endpoint);
        let is_offered = if endpoint.is_in() { word & AVAILABLE != 0 } else { word & FULL == 0 };
        set_word(endpoint, if is_offered { word & !DATA1 } else { word | DATA1 });
    }
}
