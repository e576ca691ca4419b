//! A program on a real pseudo-terminal, with its screen rebuilt.

use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

pub struct Pty {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    output: Receiver<Vec<u8>>,
    terminal: vt100::Parser,
    first_modes: String,
}

impl Pty {
    pub fn spawn(command: &Command) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        builder.cwd(std::env::current_dir().unwrap());
        builder.env("TERM", "xterm-256color");
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => builder.env(name, value),
                None => builder.env_remove(name),
            }
        }
        let master = pair.master;
        let (sender, output) = channel();
        let mut reader = master.try_clone_reader().unwrap();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(len @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..len].to_vec());
            }
        });
        let first_modes = modes(&*master);
        let (keyboard, child) =
            (master.take_writer().unwrap(), pair.slave.spawn_command(builder).unwrap());
        Self { master, keyboard, child, output, terminal: vt100::Parser::default(), first_modes }
    }

    pub fn type_keys(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.terminal.screen()
    }

    /// Takes in more output, and tells whether there was any.
    fn read(&mut self) -> bool {
        let bytes = self.output.recv_timeout(Duration::from_secs(120));
        assert_ne!(
            bytes,
            Err(RecvTimeoutError::Timeout),
            "stuck at:\n{}",
            self.screen().contents()
        );
        bytes.map(|bytes| self.terminal.process(&bytes)).is_ok()
    }

    pub fn wait_until(&mut self, is_ready: impl Fn(&str) -> bool) {
        while !is_ready(&self.screen().contents()) {
            assert!(self.read(), "it ended at:\n{}", self.screen().contents());
        }
    }

    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(|screen| screen.contains(text));
    }

    /// Waits for the end, checks that the terminal is as it was, and returns the status.
    pub fn finish_restored(&mut self) -> u32 {
        while self.read() {}
        let status = self.child.wait().unwrap().exit_code();
        assert!(!self.screen().alternate_screen() && !self.screen().hide_cursor());
        assert_eq!(modes(&*self.master), self.first_modes);
        status
    }
}

fn modes(master: &dyn MasterPty) -> String {
    format!("{:?}", master.get_termios().unwrap())
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}
