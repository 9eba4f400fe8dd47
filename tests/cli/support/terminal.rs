use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use expectrl::process::unix::{Signal, WaitStatus};
use expectrl::session::OsSession;

const PATIENCE: Duration = Duration::from_secs(90);

/// planlab in an 80x24 pseudo-terminal, read as a person would see it.
pub struct Terminal {
    session: OsSession,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    has_had_escape: bool,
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
        Self { session, output, emulator: vt100::Parser::new(size(24), size(80), 0), has_had_escape: false }
    }

    fn take(&mut self, bytes: &[u8]) {
        self.has_had_escape |= bytes.contains(&0x1b);
        self.emulator.process(bytes);
    }

    /// The deadline holds however much is printed, since a spinner or a clock never stops.
    fn next_output(&self, deadline: Instant) -> Result<Vec<u8>, RecvTimeoutError> {
        self.output
            .recv_timeout(deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout)?)
    }

    /// Waits for any output, on a screen that is too small to read.
    pub fn draws(&mut self) -> &mut Self {
        let bytes = self.next_output(Instant::now() + PATIENCE).expect("nothing was drawn");
        self.take(&bytes);
        self
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    pub fn has_had_escape(&self) -> bool {
        self.has_had_escape
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.session.get_process_mut().set_window_size(columns, rows).unwrap();
        let size = |cells| std::num::NonZeroU16::new(cells).unwrap_or(std::num::NonZeroU16::MIN);
        self.emulator.screen_mut().set_size(size(rows.max(2)), size(columns.max(2)));
        self
    }

    /// The screen as it is drawn, less the spaces at the ends of its rows.
    pub fn rows(&self) -> String {
        self.screen().contents().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.session.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// The screen's words, with line breaks and runs of spaces as single spaces.
    pub fn words(&self) -> String {
        self.screen().contents().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        self.sees_one_of(&[text]);
        self
    }

    /// Returns the position of the text that is seen.
    #[track_caller]
    pub fn sees_one_of(&mut self, texts: &[&str]) -> usize {
        let deadline = Instant::now() + PATIENCE;
        loop {
            if let Some(seen) = texts.iter().position(|text| self.words().contains(text)) {
                return seen;
            }
            match self.next_output(deadline) {
                Ok(bytes) => self.take(&bytes),
                Err(error) => {
                    panic!("never saw {texts:?} ({error}) on:\n{}", self.screen().contents())
                }
            }
        }
    }

    /// Waits until the text is no longer on the screen.
    #[track_caller]
    pub fn loses(&mut self, text: &str) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while self.words().contains(text) {
            match self.next_output(deadline) {
                Ok(bytes) => self.take(&bytes),
                Err(error) => panic!("still saw `{text}` ({error}) on:\n{}", self.rows()),
            }
        }
        self
    }

    /// Presses a key again and again, until `find` finds something in the screen's words.
    #[track_caller]
    pub fn repeats<T>(&mut self, key: &str, find: impl Fn(&str) -> Option<T>) -> T {
        let deadline = Instant::now() + PATIENCE;
        while Instant::now() < deadline {
            self.press(key);
            let pause = Instant::now() + Duration::from_millis(150);
            while let Ok(bytes) = self.next_output(pause) {
                self.take(&bytes);
                if let Some(found) = find(&self.words()) {
                    return found;
                }
            }
        }
        panic!("`{key}` never had its effect on:\n{}", self.rows())
    }

    /// Waits for the end, and checks that the terminal was put back as it was found.
    #[track_caller]
    pub fn exits(&mut self, code: i32) -> &mut Self {
        let status = self.ends();
        assert!(
            matches!(status, WaitStatus::Exited(_, actual) if actual == code),
            "{status:?} at:\n{}",
            self.words()
        );
        let modes = rustix::termios::tcgetattr(self.session.get_process().get_raw_handle().unwrap())
            .unwrap()
            .local_modes;
        assert!(modes.contains(rustix::termios::LocalModes::ICANON));
        self
    }

    /// However it ends, the screen and the cursor must be back.
    #[track_caller]
    pub fn ends(&mut self) -> WaitStatus {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match self.next_output(deadline) {
                Ok(bytes) => self.take(&bytes),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("still running at:\n{}", self.rows()),
            }
        }
        assert!(!self.emulator.screen().hide_cursor() && !self.emulator.screen().alternate_screen());
        self.session.get_process().wait().unwrap()
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        self.session.get_process_mut().kill(signal).unwrap();
        self
    }

    pub fn kill(&mut self) {
        self.signal(Signal::SIGKILL).ends();
    }
}
