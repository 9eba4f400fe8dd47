//! What a person does in a browser. `PLANLAB_BROWSER` chooses chromium, firefox or webkit.

use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use base64::Engine;
use serde_json::{Value, json};

use crate::axe;
use crate::launch::{Kind, Screen};
use crate::session::Session;

pub const TAB: &str = "\u{e004}";
pub const BACKSPACE: &str = "\u{e003}";
pub const ENTER: &str = "\u{e007}";
pub const PAGE_DOWN: &str = "\u{e00f}";
pub const RIGHT: &str = "\u{e014}";
pub const DOWN: &str = "\u{e015}";

const PATIENCE: Duration = Duration::from_secs(90);

/// Stands in for the console where WebDriver cannot read it. It hears nothing until the page has loaded.
const LISTEN: &str = r#"
    if (window.heardErrors) return;
    const heard = (window.heardErrors = []);
    addEventListener("error", (event) => heard.push(event.message));
    addEventListener("unhandledrejection", (event) => heard.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => heard.push(`blocked by ${event.violatedDirective}`));
"#;

pub struct Driver {
    kind: Kind,
    axe: String,
    /// What axe-core has found. The test fails at its end, so that one run lists everything.
    faults: Mutex<Vec<String>>,
}

impl Driver {
    pub fn start() -> Self {
        let kind = Kind::chosen();
        kind.require();
        Self { kind, axe: axe::source(), faults: Mutex::default() }
    }

    /// A browser of its own, as another person would have.
    pub fn open(&self, url: &str, (width, height): (u32, u32)) -> Browser<'_> {
        self.open_on(url, Screen { width, height, is_dark: false })
    }

    /// The same, for a person who prefers dark pages.
    pub fn open_dark(&self, url: &str, (width, height): (u32, u32)) -> Browser<'_> {
        self.open_on(url, Screen { width, height, is_dark: true })
    }

    fn open_on(&self, url: &str, screen: Screen) -> Browser<'_> {
        let session = Some(Session::take(self.kind, screen, url));
        let browser = Browser { session, heard: Mutex::default(), driver: self };
        browser.visit(url);
        browser
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        let faults = self.faults.get_mut().unwrap();
        if !faults.is_empty() {
            eprintln!("{}", faults.join("\n"));
            assert!(std::thread::panicking(), "axe-core found faults in {}", self.kind.name());
        }
    }
}

pub struct Browser<'a> {
    /// It is taken out only when this is dropped.
    session: Option<Session>,
    /// The errors of pages that it has left.
    heard: Mutex<Vec<Value>>,
    driver: &'a Driver,
}

impl Browser<'_> {
    fn session(&self) -> &Session {
        self.session.as_ref().unwrap()
    }

    #[track_caller]
    fn post(&self, command: &str, body: &Value) -> Value {
        self.session().post(command, body)
    }

    #[track_caller]
    pub fn script(&self, script: &str) -> Value {
        self.session().script(script)
    }

    /// The result is an error while the browser is between two pages.
    fn try_script(&self, script: &str) -> Value {
        self.session().attempt("execute/sync", &json!({"script": script, "args": []}))
    }

    pub fn text(&self) -> String {
        let text = self.script("return document.body.innerText");
        text.as_str().unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Asks less often as time passes, because asking takes the processor from the page.
    #[track_caller]
    fn wait(&self, mut attempt: impl FnMut() -> Result<(), String>) -> &Self {
        let started = Instant::now();
        while let Err(trouble) = attempt() {
            if started.elapsed() > PATIENCE {
                self.photograph(&format!(
                    "failed-{}",
                    std::thread::current().name().unwrap_or_default().replace(':', "-")
                ));
                panic!("gave up waiting: {trouble}\nThe page says: {}", self.text());
            }
            std::thread::sleep(
                (started.elapsed() / 4).clamp(Duration::from_millis(20), Duration::from_millis(200)),
            );
        }
        self
    }

    #[track_caller]
    pub fn sees(&self, text: &str) -> &Self {
        let script =
            format!(r#"return document.body.innerText.replace(/\s+/g, " ").includes({})"#, json!(text));
        self.wait(|| (self.try_script(&script) == true).then_some(()).ok_or_else(|| format!("no `{text}`")))
    }

    /// Tries again if the part that it is in has just been redrawn.
    #[track_caller]
    pub fn click(&self, selector: &str) -> &Self {
        // A person would scroll it out from under the bar of notices.
        let find = format!(
            "const found = document.querySelector({}); found?.scrollIntoView({{block: 'nearest'}}); return found",
            json!(selector)
        );
        self.wait(|| {
            let found = self.try_script(&find);
            let id = found["element-6066-11e4-a52e-4f735466cecf"].as_str();
            let id = id.ok_or_else(|| format!("no {selector}: {found}"))?;
            let reply = self.session().attempt(&format!("element/{id}/click"), &json!({}));
            reply["error"].is_null().then_some(()).ok_or_else(|| format!("cannot click {selector}: {reply}"))
        })
    }

    pub fn press(&self, keys: &str) -> &Self {
        let strokes = keys
            .chars()
            .flat_map(|key| ["keyDown", "keyUp"].map(|stroke| json!({"type": stroke, "value": key})));
        self.post(
            "actions",
            &json!({"actions": [{"type": "key", "id": "keys", "actions": strokes.collect::<Vec<_>>()}]}),
        );
        self
    }

    /// Presses Tab until the focus is on something that matches.
    pub fn tab_to(&self, selector: &str) -> &Self {
        let is_there =
            || self.script(&format!("return document.activeElement.matches({})", json!(selector))) == true;
        assert!(
            (0..30).any(|_| is_there() || {
                self.press(TAB);
                false
            }),
            "Tab never reaches {selector}"
        );
        self
    }

    pub fn reload(&self) -> &Self {
        self.leave(|session| session.navigate("refresh", &json!({})))
    }

    pub fn visit(&self, url: &str) -> &Self {
        self.leave(|session| session.visit(url))
    }

    pub fn back(&self) -> &Self {
        self.leave(|session| session.navigate("back", &json!({})))
    }

    /// Opens a second tab, and goes on in it.
    pub fn new_tab(&self, url: &str) -> &Self {
        self.leave(|session| {
            let tab = session.post("window/new", &json!({"type": "tab"}));
            session.post("window", &json!({"handle": tab["handle"]}));
            session.fit();
            session.visit(url);
        })
    }

    /// Keeps this page's errors, and listens for those of the next.
    fn leave(&self, go: impl FnOnce(&Session)) -> &Self {
        let errors = self.errors();
        *self.heard.lock().unwrap() = errors;
        go(self.session());
        if self.driver.kind != Kind::Chromium {
            self.try_script(LISTEN);
        }
        self
    }

    /// Checks that nothing sticks out sideways, runs axe-core, and keeps a picture for a person to look at.
    #[track_caller]
    pub fn snapshot(&self, name: &str) -> &Self {
        self.photograph(name);
        let width = self.script("return document.documentElement.scrollWidth").as_u64().unwrap();
        assert!(width <= self.session().screen.width.into(), "{name} is {width} wide");
        let faults = self.violations();
        self.driver
            .faults
            .lock()
            .unwrap()
            .extend(faults.iter().map(|fault| format!("axe-core: {name}: {fault}")));
        self
    }

    /// What axe-core finds on the page, without failing the test.
    pub fn violations(&self) -> Vec<String> {
        axe::violations(self.session(), &self.driver.axe)
    }

    fn photograph(&self, name: &str) {
        let picture = self.session().screenshot();
        let picture = picture.as_str().unwrap_or_else(|| panic!("no picture of {name}: {picture}"));
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(self.driver.kind.name());
        std::fs::create_dir_all(&folder).unwrap();
        let bytes = base64::engine::general_purpose::STANDARD.decode(picture).unwrap();
        std::fs::write(folder.join(format!("{name}.png")), bytes).unwrap();
    }

    /// Takes the errors so far, but for requests that failed: scripts' errors, and what the page's policy blocked.
    pub fn errors(&self) -> Vec<Value> {
        let mut errors = std::mem::take(&mut *self.heard.lock().unwrap());
        errors.extend(self.session().console());
        if let Value::Array(heard) = self.try_script("return window.heardErrors?.splice(0)") {
            errors.extend(heard);
        }
        errors
    }
}

impl Drop for Browser<'_> {
    fn drop(&mut self) {
        // A test that failed may have left its browser in any state.
        if !std::thread::panicking() {
            self.session.take().unwrap().give_back();
        }
    }
}
