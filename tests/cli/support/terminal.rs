use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use expectrl::process::unix::{Signal, WaitStatus};
use expectrl::session::OsSession;

const PATIENCE: Duration = Duration::from_secs(30);

/// planlab in an 80x24 pseudo-terminal, read as a person would see it.
pub struct Terminal {
    session: OsSession,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
}

impl Terminal {
    pub fn spawn(command: Command) -> Self {
        let session = OsSession::spawn(command).unwrap();
        let mut reader = session.get_process().get_raw_handle().unwrap();
        let (sender, output) = channel();
        std::thread::spawn(move || {
            let mut chunk = [0; 8192];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                let _ = sender.send(chunk[..length].to_vec());
            }
        });
        let size = |cells| std::num::NonZeroU16::new(cells).unwrap();
        Self { session, output, emulator: vt100::Parser::new(size(24), size(80), 0) }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.session.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// The screen's words, with line breaks and runs of spaces as single spaces.
    pub fn words(&self) -> String {
        self.emulator.screen().contents().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        while !self.words().contains(text) {
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.emulator.process(&bytes),
                Err(error) => {
                    panic!("never saw `{text}` ({error}) on:\n{}", self.emulator.screen().contents())
                }
            }
        }
        self
    }

    /// Waits for the end, and checks that the terminal was put back as it was found.
    #[track_caller]
    pub fn exits(&mut self, code: i32) -> &mut Self {
        loop {
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.emulator.process(&bytes),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {
                    panic!("still running at:\n{}", self.emulator.screen().contents())
                }
            }
        }
        let status = self.session.get_process().wait().unwrap();
        assert!(
            matches!(status, WaitStatus::Exited(_, actual) if actual == code),
            "{status:?} at:\n{}",
            self.words()
        );
        assert!(!self.emulator.screen().hide_cursor() && !self.emulator.screen().alternate_screen());
        let modes = rustix::termios::tcgetattr(self.session.get_process().get_raw_handle().unwrap())
            .unwrap()
            .local_modes;
        assert!(modes.contains(rustix::termios::LocalModes::ICANON));
        self
    }

    pub fn kill(&mut self) {
        self.session.get_process_mut().kill(Signal::SIGKILL).unwrap();
        self.session.get_process().wait().unwrap();
    }
}
