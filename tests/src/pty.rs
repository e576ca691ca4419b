//! A program on a real pseudo-terminal, with its screen rebuilt.

use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

const PATIENCE: Duration = Duration::from_secs(120);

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
            (master.take_writer().unwrap(), pair.slave.spawn_command(builder(command)).unwrap());
        Self { master, keyboard, child, output, terminal: vt100::Parser::default(), first_modes }
    }

    pub fn type_keys(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.terminal.screen()
    }

    pub fn resize(&mut self, cols: u16, rows: u16) {
        self.terminal.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
    }

    pub fn process_id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// Sends a signal, named as for `kill`, to the program.
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.process_id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Takes in more output, and tells whether there was any.
    fn read(&mut self) -> bool {
        let bytes = self.output.recv_timeout(PATIENCE);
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

    /// Takes in the rest of a picture of which a part has been seen.
    pub fn wait_for_quiet(&mut self) {
        while let Ok(bytes) = self.output.recv_timeout(Duration::from_millis(300)) {
            self.terminal.process(&bytes);
        }
    }

    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(|screen| screen.contains(text));
    }

    /// Returns the status.
    pub fn wait_for_end(&mut self) -> u32 {
        while self.read() {}
        self.child.wait().unwrap().exit_code()
    }

    /// Waits for the end, checks that the terminal is as it was, and returns the status.
    pub fn finish_restored(&mut self) -> u32 {
        let status = self.wait_for_end();
        self.assert_restored();
        status
    }

    pub fn assert_restored(&self) {
        assert!(!self.screen().alternate_screen() && !self.screen().hide_cursor());
        assert!(!self.screen().bracketed_paste());
        assert_eq!(self.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(modes(&*self.master), self.first_modes);
    }
}

fn builder(command: &Command) -> CommandBuilder {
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
    builder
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

/// Runs `script` in `sh`, with `command` as its arguments and in its environment.
pub fn in_shell(script: &str, command: &Command) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", script, "sh"]).arg(command.get_program()).args(command.get_args());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => shell.env(name, value),
            None => shell.env_remove(name),
        };
    }
    shell
}

/// Types `keys` once `command` shows `first`, closes its terminal once it shows `then`, and
/// returns its status. A [`Pty`] cannot, as its reader holds the terminal open.
pub fn close_on(command: &Command, [first, keys, then]: [&str; 3]) -> u32 {
    let pair = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut child = pair.slave.spawn_command(builder(command)).unwrap();
    let (master, mut killer, (sender, status)) = (pair.master, child.clone_killer(), channel());
    drop(pair.slave);
    let steps = [(first, keys), (then, "")].map(|(text, keys)| (text.to_owned(), keys.to_owned()));
    std::thread::spawn(move || {
        let (mut reader, mut keyboard) =
            (master.try_clone_reader().unwrap(), master.take_writer().unwrap());
        let (mut terminal, mut bytes) = (vt100::Parser::default(), [0; 4096]);
        for (text, keys) in steps {
            while !terminal.screen().contents().contains(&text) {
                let len = reader.read(&mut bytes).unwrap();
                assert_ne!(len, 0, "it ended at:\n{}", terminal.screen().contents());
                terminal.process(&bytes[..len]);
            }
            keyboard.write_all(keys.as_bytes()).unwrap();
        }
        drop((reader, keyboard, master));
        sender.send(child.wait().unwrap().exit_code())
    });
    status.recv_timeout(PATIENCE).inspect_err(|_| drop(killer.kill())).expect("an exit")
}
