//! A running browser and plain WebDriver to it. Starting one takes seconds, so later tests use it again.

use std::sync::Mutex;
use std::time::Duration;

use serde_json::{Value, json};

use crate::launch::{Kind, Screen, Server};
use crate::support::eventually;

static SPARE: Mutex<Vec<Session>> = Mutex::new(Vec::new());

/// WebKit takes its picture at the next frame, and a page at rest draws none. This keeps one faint pixel changing.
const KEEP_DRAWING: &str = r#"
    const dot = (window.drawingDot = document.documentElement.appendChild(document.createElement("div")));
    dot.style.cssText = "position: fixed; top: 0; left: 0; width: 1px; height: 1px; z-index: 9999";
    let frames = 0;
    const timer = setInterval(() => {
        dot.style.background = `rgb(128 128 128 / ${1 + (frames++ % 5)}%)`;
        if (!dot.isConnected) clearInterval(timer);
    }, 50);
"#;

pub struct Session {
    pub kind: Kind,
    pub screen: Screen,
    url: String,
    /// The origins that may have left something in its storage.
    visited: Mutex<Vec<String>>,
    _server: Server,
}

fn origin(url: &str) -> String {
    url.split('/').take(3).collect::<Vec<_>>().join("/")
}

impl Session {
    /// A browser that has never been to this address's origin.
    pub fn take(kind: Kind, screen: Screen, url: &str) -> Self {
        let fits =
            |spare: &Self| spare.screen == screen && !spare.visited.lock().unwrap().contains(&origin(url));
        let found = {
            let mut spare = SPARE.lock().unwrap();
            spare.iter().position(fits).map(|index| spare.remove(index))
        };
        let session = found.unwrap_or_else(|| Self::start(kind, screen));
        session.fit();
        session
    }

    fn start(kind: Kind, screen: Screen) -> Self {
        let server = kind.launch(screen);
        let reply = call("POST", &server.url, &json!({"capabilities": {"alwaysMatch": server.capabilities}}));
        let Some(id) = reply["sessionId"].as_str() else {
            panic!("{} did not start: {reply}\n{}", kind.name(), server.process.log());
        };
        let url = format!("{}/{id}", server.url);
        let session = Self { kind, screen, url, visited: Mutex::default(), _server: server };
        session.post("timeouts", &json!({"script": 90_000, "pageLoad": 90_000}));
        session
    }

    /// Leaves one empty tab, for another test.
    pub fn give_back(self) {
        let current = self.get("window");
        for tab in self.get("window/handles").as_array().unwrap().iter().filter(|tab| **tab != current) {
            self.post("window", &json!({"handle": tab}));
            call("DELETE", &format!("{}/window", self.url), &Value::Null);
        }
        self.post("window", &json!({"handle": current}));
        self.visit("about:blank");
        self.console();
        SPARE.lock().unwrap().push(self);
    }

    /// Sizes the window so that the page itself has the screen's size. Chromium emulates the size instead.
    pub fn fit(&self) {
        if self.kind == Kind::Chromium {
            return;
        }
        let Screen { width, height, .. } = self.screen;
        eventually(&format!("a viewport of {width}x{height}"), || {
            let inner = self.script("return [innerWidth, innerHeight]");
            if inner == json!([width, height]) {
                return true;
            }
            let bars = self.get("window/rect")["height"].as_i64().unwrap() - inner[1].as_i64().unwrap();
            self.post(
                "window/rect",
                &json!({"width": width, "height": i64::from(height) + bars.clamp(0, 100)}),
            );
            std::thread::sleep(Duration::from_millis(100));
            false
        });
    }

    pub fn visit(&self, url: &str) {
        self.visited.lock().unwrap().push(origin(url));
        self.navigate("url", &json!({"url": url}));
    }

    /// A host that is down leaves the browser's own error page. Only some drivers call that an error.
    pub fn navigate(&self, command: &str, body: &Value) {
        let reply = self.attempt(command, body);
        let is_down = reply["message"].as_str().is_some_and(|said| said.contains("Reached error page"));
        assert!(reply["error"].is_null() || is_down, "{command} {body}: {reply}");
    }

    /// Takes the errors from Chromium's console, but for requests that failed. The others have no such command.
    pub fn console(&self) -> Vec<Value> {
        if self.kind != Kind::Chromium {
            return Vec::new();
        }
        let log = self.post("se/log", &json!({"type": "browser"}));
        log.as_array().unwrap().iter().filter(|entry| entry["source"] != "network").cloned().collect()
    }

    /// A PNG of the viewport, in Base64.
    pub fn screenshot(&self) -> Value {
        if self.kind != Kind::WebKit {
            return self.get("screenshot");
        }
        self.script(KEEP_DRAWING);
        let picture = self.get("screenshot");
        self.script("window.drawingDot.remove()");
        picture
    }

    fn get(&self, command: &str) -> Value {
        call("GET", &format!("{}/{command}", self.url), &Value::Null)
    }

    /// Returns an error as WebDriver gives it.
    pub fn attempt(&self, command: &str, body: &Value) -> Value {
        call("POST", &format!("{}/{command}", self.url), body)
    }

    #[track_caller]
    pub fn post(&self, command: &str, body: &Value) -> Value {
        let value = self.attempt(command, body);
        assert!(value["error"].is_null(), "{command} {:.500}: {value}", body.to_string());
        value
    }

    #[track_caller]
    pub fn script(&self, script: &str) -> Value {
        self.post("execute/sync", &json!({"script": script, "args": []}))
    }
}

fn call(method: &str, url: &str, body: &Value) -> Value {
    let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
    let agent = config.timeout_global(Some(Duration::from_secs(180))).build().new_agent();
    let mut response = match method {
        "POST" => agent.post(url).content_type("application/json").send(body.to_string()),
        "GET" => agent.get(url).call(),
        _ => agent.delete(url).call(),
    }
    .unwrap_or_else(|error| panic!("{method} {url}: {error}"));
    serde_json::from_str::<Value>(&response.body_mut().read_to_string().unwrap()).unwrap()["value"].take()
}
