//! Judges a workspace again whenever it changes. It polls, since file events differ by editor and disk.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::Judgement;
use super::background::Background;
use super::judge::{Judge, Submission};
use crate::workspace::folder_signature;

pub struct Watch {
    judge: Arc<Judge>,
    workspace: PathBuf,
    signature: Option<u64>,
    pub latest: Option<Arc<Submission>>,
    judging: Background<Result<Judgement>>,
}

pub enum WatchEvent {
    Judging,
    Judged(Judgement),
}

impl Watch {
    pub fn new(judge: Arc<Judge>, workspace: PathBuf) -> Self {
        Self { judge, workspace, signature: None, latest: None, judging: Background::default() }
    }

    /// Never waits.
    pub fn poll(&mut self) -> Option<WatchEvent> {
        let signature = Some(folder_signature(&self.workspace));
        if std::mem::replace(&mut self.signature, signature) != signature {
            match self.judge.gather(&self.workspace) {
                Ok(submission) if self.latest.as_ref().is_some_and(|latest| latest.is_same(&submission)) => {}
                Ok(submission) => return Some(self.start(submission.into())),
                Err(error) => {
                    self.judging.cancel();
                    self.latest = None;
                    return Some(self.report(Err(error)));
                }
            }
        }
        self.judging.take_result().map(|result| self.report(result))
    }

    fn start(&mut self, submission: Arc<Submission>) -> WatchEvent {
        self.latest = Some(submission.clone());
        let judge = self.judge.clone();
        self.judging.start(move |cancel| judge.judge(&submission, cancel));
        WatchEvent::Judging
    }

    /// The next save may mend whatever went wrong, so no error ends the watch.
    fn report(&self, result: Result<Judgement>) -> WatchEvent {
        WatchEvent::Judged(result.unwrap_or_else(|error| self.judge.refusal(Some(format!("{error:#}")))))
    }
}
