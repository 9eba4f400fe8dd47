//! The practice cloud: what it holds, and the calls that it got.

use super::{Line, Page, Tone};
use crate::cloud::model::{Call, CloudObject, Reply};

/// One line for each object.
pub fn objects<'w>(records: impl IntoIterator<Item = &'w CloudObject>) -> Page {
    let records: Vec<&CloudObject> = records.into_iter().collect();
    let width = |text: fn(&CloudObject) -> &str| {
        records.iter().map(|record| console::measure_text_width(text(record))).max().unwrap_or(0) + 2
    };
    let widths = [width(|record| &record.kind), width(CloudObject::name), width(CloudObject::id)];
    let row = |record: &&CloudObject| {
        Line::default()
            .column(Tone::Plain, &record.kind, widths[0])
            .column(Tone::Strong, record.name(), widths[1])
            .column(Tone::Key, record.id(), widths[2])
            .then(Tone::Plain, record.summary())
            .indented(2)
            .hanging(widths.iter().sum::<usize>().min(36))
    };
    or_else(records.iter().map(row).collect(), "(nothing)")
}

pub fn object(record: &CloudObject) -> Page {
    let mut page: Page = Line::new(Tone::Strong, format!("{} {}", record.kind, record.name())).into();
    for (name, value) in record.settings() {
        page.add(
            Line::default().column(Tone::Faint, format!("{name} "), 12).then(Tone::Plain, value).indented(2),
        );
    }
    page
}

pub fn calls(calls: &[Call]) -> Page {
    let about = |call: &Call| format!("{} {}", call.kind, call.name);
    let width = calls.iter().map(|call| console::measure_text_width(&about(call))).max().unwrap_or(0) + 2;
    let row = |call: &Call| {
        Line::new(Tone::Strong, format!("{:7}", call.operation))
            .column(Tone::Plain, about(call), width)
            .then(if call.reply == Reply::Ok { Tone::Faint } else { Tone::Bad }, call.reply.to_string())
            .indented(2)
    };
    or_else(calls.iter().map(row).collect(), "(none)")
}

fn or_else(page: Page, note: &str) -> Page {
    if page.is_empty() { Line::new(Tone::Faint, note).indented(2).into() } else { page }
}
