//! A group's report, as a summary for the terminal, a page and CSV files.

mod html;
mod summary;
mod table;
mod words;

use anyhow::Result;

use crate::learning::report::Report;
use crate::text::Files;

impl Report {
    /// The page, and a CSV file for each table.
    pub fn files(&self) -> Result<Files> {
        let (mut files, tables) = (Files::default(), self.tables());
        files.insert("report.html", html::page(self).into_string().into_bytes());
        for table in &tables {
            files.insert(format!("{}.csv", table.id), table.csv()?);
        }
        Ok(files)
    }
}
