//! A class: its agenda, its journal, and the pages that it serves. It knows steps only through the runner.

mod address_flags;
mod agenda;
mod agenda_file;
mod agenda_request;
mod archive;
mod attention;
mod ballot;
mod event;
mod journal;
mod keys;
mod pages;
mod reach;
mod receipts;
mod recorder;
mod report_sources;
mod room;
mod rules;
mod start;
mod state;
mod steps;
mod vote_counts;
mod web;

pub use address_flags::AddressFlags;
pub use agenda::{Agenda, AgendaItem, Planner};
pub use agenda_file::{agenda_names, pack_agenda};
pub use agenda_request::AgendaRequest;
pub use archive::Archive;
pub use event::{ClassEvent, InstructorAction, JournalHeader, Mode};
pub use journal::Journal;
pub use report_sources::ReportSources;
pub use room::Room;
pub use start::{NewClass, OpenClass};
pub use state::Class;
pub use steps::Steps;
pub use web::{HostAddress, Listener, PublicUrl};
