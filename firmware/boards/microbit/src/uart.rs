//! The UART at 115200 8N1, driven by its interrupt. The HALs' drivers only poll.
//!
//! The nRF52833 keeps the nRF51's UART beside its DMA one, so one driver serves both.

use core::cell::RefCell;
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use cortex_m::interrupt::{Mutex, free};
use embedded_io::{ErrorType, Read, ReadReady, Write};
use gridfall_app::{Overrun, SerialQueues};
#[cfg(feature = "v1")]
use microbit::hal::uart::Pins;
#[cfg(feature = "v2")]
use microbit::hal::uarte::Pins;
use microbit::pac::{self, Interrupt, NVIC, interrupt};

#[cfg(feature = "v1")]
pub(crate) const INTERRUPT: Interrupt = Interrupt::UART0;
#[cfg(feature = "v2")]
pub(crate) const INTERRUPT: Interrupt = Interrupt::UARTE0_UART0;

static QUEUES: Mutex<RefCell<SerialQueues>> = Mutex::new(RefCell::new(SerialQueues::new()));

fn queues<T>(job: impl FnOnce(&mut SerialQueues) -> T) -> T {
    free(|cs| job(&mut QUEUES.borrow(cs).borrow_mut()))
}

/// Queues a byte that was read from the UART while its interrupt could not run.
pub(crate) fn receive(byte: u8) {
    queues(|queues| queues.receive(Ok(byte)));
}

/// The registers that receive, as addresses, so that code in RAM can read them too.
pub(crate) struct Receiver {
    has_byte: *mut u32,
    byte: *mut u32,
    has_error: *mut u32,
}

impl Receiver {
    pub(crate) fn of(uart: &pac::uart0::RegisterBlock) -> Self {
        let (has_byte, byte) = (uart.events_rxdrdy.as_ptr(), uart.rxd.as_ptr());
        Self { has_byte, byte, has_error: uart.events_error.as_ptr() }
    }

    /// The next byte. After an error bytes are dropped, until the handler has reported it.
    #[inline(always)]
    pub(crate) fn take(&self) -> Option<u8> {
        // SAFETY: `of` took these from the UART.
        unsafe {
            if self.has_byte.read_volatile() == 0 {
                return None;
            }
            self.has_byte.write_volatile(0);
            let byte = self.byte.read_volatile() as u8;
            // After the read, so that a byte from beyond the gap is never taken.
            if self.has_error.read_volatile() == 0 { Some(byte) } else { None }
        }
    }
}

fn sleep_until(is_ready: impl Fn(&mut SerialQueues) -> bool) {
    while !queues(&is_ready) {
        cortex_m::asm::wfi();
    }
}

pub(crate) struct Uart(());

impl Uart {
    pub(crate) fn new(uart: pac::UART0, pins: Pins) -> Self {
        // With no USB nothing drives this line, and noise would be read as input.
        let rxd = pins.rxd.into_pullup_input();
        #[cfg(feature = "v1")]
        let (select_txd, select_rxd) = (&uart.pseltxd, &uart.pselrxd);
        #[cfg(feature = "v2")]
        let (select_txd, select_rxd) = (&uart.psel.txd, &uart.psel.rxd);
        // SAFETY: these registers take a pin's number, or 1 to start a task.
        unsafe {
            select_txd.write(|w| w.bits(pins.txd.psel_bits()));
            select_rxd.write(|w| w.bits(rxd.psel_bits()));
            uart.baudrate.write(|w| w.baudrate().baud115200());
            uart.enable.write(|w| w.enable().enabled());
            uart.tasks_starttx.write(|w| w.bits(1));
            uart.tasks_startrx.write(|w| w.bits(1));
        }
        uart.intenset.write(|w| w.rxdrdy().set().txdrdy().set().error().set());
        Self(())
    }
}

#[cfg(feature = "v1")]
#[interrupt]
fn UART0() {
    serve();
}

#[cfg(feature = "v2")]
#[interrupt]
fn UARTE0_UART0() {
    serve();
}

fn serve() {
    static IS_SENDING: AtomicBool = AtomicBool::new(false);
    // SAFETY: `Uart::new` consumed the peripheral, so only this handler uses it, and an erase
    // of flash while interrupts are off.
    let uart = unsafe { &*pac::UART0::ptr() };

    queues(|queues| {
        // With the queue full, bytes stay in the UART, which reports its own overrun.
        if queues.has_room()
            && let Some(byte) = Receiver::of(uart).take()
        {
            queues.receive(Ok(byte));
        }
        if uart.events_error.read().bits() != 0 {
            uart.events_error.reset();
            // Writing back the causes that are set clears them.
            uart.errorsrc.modify(|_, w| w);
            queues.receive(Err(Overrun));
        }
        if queues.has_room() {
            uart.intenset.write(|w| w.rxdrdy().set());
        } else {
            uart.intenclr.write(|w| w.rxdrdy().clear());
        }

        if uart.events_txdrdy.read().bits() != 0 {
            uart.events_txdrdy.reset();
            IS_SENDING.store(false, Relaxed);
        }
        if !IS_SENDING.load(Relaxed)
            && let Some(byte) = queues.next_to_send()
        {
            IS_SENDING.store(true, Relaxed);
            // SAFETY: the register takes any byte.
            uart.txd.write(|w| unsafe { w.bits(byte.into()) });
        }
    });
}

impl ErrorType for Uart {
    type Error = Overrun;
}

impl ReadReady for Uart {
    fn read_ready(&mut self) -> Result<bool, Overrun> {
        Ok(queues(|queues| queues.is_readable()))
    }
}

impl Read for Uart {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, Overrun> {
        sleep_until(|queues| bytes.is_empty() || queues.is_readable());
        queues(|queues| {
            if !queues.has_room() {
                // The handler has stopped receiving, and must start again.
                NVIC::pend(INTERRUPT);
            }
            queues.read(bytes)
        })
    }
}

impl Write for Uart {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Overrun> {
        loop {
            let len = queues(|queues| queues.write(bytes));
            if len > 0 || bytes.is_empty() {
                // The transmitter may be idle.
                NVIC::pend(INTERRUPT);
                return Ok(len);
            }
            cortex_m::asm::wfi();
        }
    }

    fn flush(&mut self) -> Result<(), Overrun> {
        sleep_until(|queues| queues.is_flushed());
        Ok(())
    }
}
