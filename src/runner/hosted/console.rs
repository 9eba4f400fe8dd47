//! `planlab cloud`, on the practice cloud of one folder.

use std::path::Path;

use anyhow::{Result, bail};

use crate::cloud::Store;
use crate::cloud::model::{CloudObject, ConsoleCommand, Selector, Service};

/// `words` are those after `planlab cloud`. Returns what it prints.
pub fn run(folder: &Path, words: &[String]) -> Result<String> {
    let store = Store::at(folder);
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    Ok(match words[..] {
        [] | ["list"] | ["list", _] => {
            let service = words.get(1).copied().map(Service::named).transpose()?;
            let world = store.world()?;
            let objects =
                world.objects.iter().filter(|object| service.is_none_or(|only| only.name == object.kind));
            table(&objects.map(row).collect::<Vec<_>>())
        }
        ["show", kind, name] => {
            let (world, selector) =
                (store.world()?, Selector { service: Service::named(kind)?, name: Some(name.into()) });
            let object = world.only(&selector)?;
            let rows: Vec<_> = object.settings().map(|(name, value)| vec![name, value]).collect();
            format!("{} {}\n{}", object.kind, object.name(), table(&rows))
        }
        ["calls"] => {
            let rows = store.calls()?.into_iter().map(|call| {
                vec![
                    call.operation.to_string(),
                    format!("{} {}", call.kind, call.name),
                    call.reply.to_string(),
                ]
            });
            table(&rows.collect::<Vec<_>>())
        }
        ["create" | "edit" | "delete", ..] => {
            let order: ConsoleCommand = shell_words::join(&words).parse()?;
            let object = store.change(|world| order.carry_out(world))?;
            format!("Done. Terraform does not know about this yet.\n{}", table(&[row(&object)]))
        }
        _ => bail!(
            "`planlab cloud` cannot do that here. Use `list`, `calls`, or one of `show`, `create`, `edit` and `delete` with a kind and a name, as in `planlab cloud show server web`"
        ),
    })
}

fn row(object: &CloudObject) -> Vec<String> {
    vec![object.kind.clone(), object.name().to_owned(), object.id().to_owned(), object.summary()]
}

fn table(rows: &[Vec<String>]) -> String {
    let Some(first) = rows.first() else { return "  (nothing)\n".to_owned() };
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(60);
    let widths: Vec<usize> = (0..first.len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells: Vec<String> =
            row.iter().zip(&widths).map(|(cell, width)| format!("  {cell:width$}")).collect();
        cells.concat().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}
