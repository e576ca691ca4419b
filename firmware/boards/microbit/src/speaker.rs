//! The v2's speaker: a square wave, which the PWM keeps up by itself.

use microbit::hal::gpio::{Disconnected, DriveConfig, Level, Pin};
use microbit::hal::pwm::{Channel, Prescaler, Pwm};
use microbit::hal::time::Hertz;
use microbit::pac::PWM0;

pub(crate) struct Speaker {
    pwm: Pwm<PWM0>,
    tone: Option<u16>,
}

impl Speaker {
    pub(crate) fn new(pwm: PWM0, pin: Pin<Disconnected>) -> Self {
        let pwm = Pwm::new(pwm);
        // Pins are chosen while it is disabled. The pin is then low, and draws no current.
        pwm.disable();
        let pin = pin.into_push_pull_output_drive(Level::Low, DriveConfig::HighDrive0HighDrive1);
        pwm.set_output_pin(Channel::C0, pin);
        // At 1 MHz, its 15 bits count periods down to 31 Hz.
        pwm.set_prescaler(Prescaler::Div16);
        Self { pwm, tone: None }
    }

    /// Sounds this many hertz until the next call, or nothing.
    pub(crate) fn play(&mut self, tone: Option<u16>) {
        if core::mem::replace(&mut self.tone, tone) == tone {
            return;
        }
        self.pwm.disable();
        if let Some(hertz @ 1..) = tone {
            self.pwm.set_period(Hertz(hertz.into())).enable();
            self.pwm.set_duty_on_common(self.pwm.max_duty() / 2);
        }
    }
}
