//! Starts Chromium, Firefox or WebKit, with no bars that limit its width and no traffic of its own.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::path::Path;

use serde_json::{Value, json};

use crate::process::Process;
use crate::support::eventually;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Chromium,
    Firefox,
    WebKit,
}

/// What a browser is started with, and keeps.
#[derive(Clone, Copy, PartialEq)]
pub struct Screen {
    pub width: u32,
    pub height: u32,
    pub is_dark: bool,
}

/// A WebDriver server that is ready for one session.
pub struct Server {
    pub url: String,
    pub capabilities: Value,
    pub process: Process,
    _display: Option<Process>,
}

impl Kind {
    pub fn chosen() -> Self {
        match std::env::var("PLANLAB_BROWSER").unwrap_or_default().as_str() {
            "" | "chromium" => Self::Chromium,
            "firefox" => Self::Firefox,
            "webkit" => Self::WebKit,
            other => panic!("PLANLAB_BROWSER is `{other}`. Set it to chromium, firefox or webkit"),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Chromium => "chromium",
            Self::Firefox => "firefox",
            Self::WebKit => "webkit",
        }
    }

    /// The WebDriver server is the first.
    fn programs(self) -> &'static [&'static str] {
        match self {
            Self::Chromium => &["chromedriver"],
            Self::Firefox => &["geckodriver", "firefox"],
            Self::WebKit => &["WebKitWebDriver", "Xvfb"],
        }
    }

    pub fn require(self) {
        for program in self.programs() {
            assert!(
                which::which(program).is_ok(),
                "these tests need `{program}` on PATH. `.ci/browsers {}` installs it, and runs them",
                self.name()
            );
        }
    }

    pub fn launch(self, screen: Screen) -> Server {
        let display = (self == Self::WebKit).then(|| display(screen));
        // WebKit's server cannot choose a port and say which.
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let process = Process::start(self.programs()[0], |command, _| {
            command.arg(format!("--port={}", address.port()));
            // Without this, Firefox ignores the preference that names its server for settings.
            command.env("MOZ_REMOTE_SETTINGS_DEVTOOLS", "1");
            if let Some((_, name)) = &display {
                command.env("DISPLAY", name).envs(GTK);
                command.env("GTK_THEME", if screen.is_dark { "Adwaita:dark" } else { "Adwaita" });
            }
        });
        let capabilities = match self {
            Self::Chromium => chromium(screen),
            Self::Firefox => firefox(screen, process.folder()),
            Self::WebKit => webkit(process.folder()),
        };
        eventually(self.programs()[0], || TcpStream::connect(address).is_ok());
        Server {
            url: format!("http://{address}/session"),
            capabilities,
            process,
            _display: display.map(|(process, _)| process),
        }
    }
}

fn chromium(Screen { width, height, is_dark }: Screen) -> Value {
    let scheme = format!("--blink-settings=preferredColorScheme={}", u8::from(!is_dark));
    let mut flags = vec![
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-dev-shm-usage",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
        &scheme,
    ];
    flags.extend(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    let metrics =
        json!({"width": width, "height": height, "pixelRatio": 1, "mobile": width < 500, "touch": false});
    json!({
        "goog:chromeOptions": {"args": flags, "mobileEmulation": {"deviceMetrics": metrics}},
        "goog:loggingPrefs": {"browser": "SEVERE"},
    })
}

fn firefox(screen: Screen, home: &Path) -> Value {
    let profile = home.join("profile");
    fs::create_dir_all(profile.join("chrome")).unwrap();
    let bare = ":root { min-width: 0 !important } #navigator-toolbox { display: none !important }";
    fs::write(profile.join("chrome/userChrome.css"), bare).unwrap();
    let preferences = json!({
        "toolkit.legacyUserProfileCustomizations.stylesheets": true,
        "layout.css.prefers-color-scheme.content-override": u8::from(!screen.is_dark),
        // As on a phone, a scroll bar takes none of the width.
        "ui.useOverlayScrollbars": 1,
        // geckodriver turns off updates and telemetry. With no names to look up, nothing else can call out.
        "network.dns.disabled": true,
        "network.proxy.type": 0,
        "network.captive-portal-service.enabled": false,
        "network.connectivity-service.enabled": false,
        "services.settings.server": "data:,#remote-settings-dummy/v1",
        // Each of these saves starting a process.
        "fission.autostart": false,
        "dom.ipc.processPrelaunch.enabled": false,
        "browser.newtab.preload": false,
        "browser.tabs.remote.separatePrivilegedContentProcess": false,
        "extensions.webextensions.remote": false,
    });
    json!({"moz:firefoxOptions": {"args": ["-headless", "-profile", profile], "prefs": preferences}})
}

/// Draws without a graphics card, and uses nothing of the desktop, such as its proxy.
const GTK: [(&str, &str); 6] = [
    ("GDK_BACKEND", "x11"),
    ("WEBKIT_DISABLE_COMPOSITING_MODE", "1"),
    ("WEBKIT_SKIA_ENABLE_CPU_RENDERING", "1"),
    ("NO_AT_BRIDGE", "1"),
    ("GSETTINGS_BACKEND", "memory"),
    ("GIO_USE_PROXY_RESOLVER", "dummy"),
];

/// The server starts WebKitGTK's MiniBrowser, which has no services that call out.
fn webkit(home: &Path) -> Value {
    // The toolbar is 447 px wide unless its buttons lose their padding.
    for version in ["gtk-3.0", "gtk-4.0"] {
        fs::create_dir(home.join(version)).unwrap();
        fs::write(home.join(version).join("gtk.css"), "* { min-width: 0; padding: 0; margin: 0; border: 0 }")
            .unwrap();
    }
    json!({})
}

/// A display and its name. With no window manager, the window under the pointer has the focus, so each has its own.
fn display(Screen { width, height, .. }: Screen) -> (Process, String) {
    let process = Process::start("Xvfb", |command, _| {
        let size = format!("{width}x{}x24", height + 100);
        command.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-extension",
            "GLX",
            "-screen",
            "0",
            &size,
        ]);
    });
    let number = || process.log().lines().find_map(|line| line.parse::<u32>().ok());
    eventually("Xvfb", || number().is_some());
    let name = format!(":{}", number().unwrap());
    (process, name)
}
