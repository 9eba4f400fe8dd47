//! A learner's work on a hands-on step of a class, over plain HTTP.

use serde_json::{Value, json};

use super::class::{Host, Reply, Seat, words};
use super::{Sandbox, eventually, repository};

impl Sandbox {
    /// It consents, so that the tests also run where the system cannot confine the engine.
    pub fn host_hands_on(&self, arguments: &str) -> Host {
        self.host(&format!("--hands-on --allow-unconfined {arguments}"))
    }
}

/// `main.tf` of one of the sample fixes of `rename`.
pub fn rename_fix(name: &str) -> String {
    std::fs::read_to_string(repository().join(format!("solutions/rename/mend/{name}/main.tf"))).unwrap()
}

pub struct Work {
    pub seat: Seat,
    pub route: String,
}

impl Seat {
    pub fn work(&self, stop: usize) -> Work {
        Work { seat: self.clone(), route: format!("/api/learner/work/{stop}") }
    }
}

impl Work {
    pub fn view(&self) -> Value {
        serde_json::from_str(&self.seat.get(&self.route).ok().body).unwrap()
    }

    /// Waits, as a page does, until nothing is waiting or running.
    pub fn settled(&self) -> Value {
        let mut view = Value::Null;
        eventually("the work to be checked", || {
            let reply =
                self.seat.get(&format!("{}?tag={}", self.route, view["tag"].as_str().unwrap_or_default()));
            match reply.status {
                200 => view = serde_json::from_str(&reply.body).unwrap(),
                204 => {}
                _ if reply.asks_for_retry() => std::thread::sleep(std::time::Duration::from_millis(250)),
                _ => panic!("{reply:?}"),
            }
            assert_ne!(view["activity"], "failed", "{view}");
            view["activity"] == "idle"
        });
        view
    }

    pub fn met(&self) -> Vec<bool> {
        self.settled()["goals"].as_array().unwrap().iter().map(|goal| goal["met"] == true).collect()
    }

    #[track_caller]
    pub fn sees(&self, text: &str) -> &Self {
        let view = self.settled();
        let parts = view["parts"].as_object().unwrap().values();
        let page = words(&parts.filter_map(Value::as_str).collect::<String>());
        assert!(page.contains(text), "no `{text}` in:\n{page}");
        self
    }

    /// `null` if there is no such file.
    pub fn file(&self, path: &str) -> Value {
        let files = self.view()["files"].take();
        files.as_array().unwrap().iter().find(|file| file["path"] == path).cloned().unwrap_or_default()
    }

    pub fn save_over(&self, path: &str, text: &str, base: &Value) -> Reply {
        let body = json!({"files": [{"path": path, "text": text, "base": base}]});
        self.seat.connect().ask("POST", &format!("{}/save", self.route), &body.to_string())
    }

    pub fn save(&self, path: &str, text: &str) -> Reply {
        self.save_over(path, text, &self.file(path)["version"])
    }

    pub fn act(&self, request: &Value) -> Reply {
        self.seat.connect().ask("POST", &self.route, &request.to_string())
    }

    /// Returns what the command printed.
    pub fn run(&self, line: &str) -> String {
        self.act(&json!({"do": "run", "line": line})).ok();
        self.settled();
        self.view()["transcript"].as_array().unwrap().last().unwrap()["output"].as_str().unwrap().to_owned()
    }
}
