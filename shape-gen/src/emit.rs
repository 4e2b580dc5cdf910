//! Writes the tables as files that the engine includes.

use std::path::Path;
use std::{fs, io};

use crate::codes::{code_table, combinations};
use crate::line_tables::LineTables;
use crate::rules::RULES;

/// Writes the glossary, each rule's line tables and the code tables into `folder`.
pub fn write_tables(folder: &Path) -> io::Result<()> {
    let write = |name: &str, bytes: &[u8]| fs::write(folder.join(name), bytes);
    write("glossary.rs", include_bytes!("glossary.rs"))?;
    for rule in &RULES {
        let LineTables { classes, affected, shapes, threatened } = LineTables::derive(rule);
        let threatened =
            threatened.as_flattened().iter().flat_map(|set| set.to_le_bytes()).collect();
        write(
            &format!("{}.lines", rule.name),
            &[classes.concat(), affected.concat(), shapes, threatened].concat(),
        )?;
    }
    let combinations = combinations();
    write("combinations.rs", format!("{combinations:?}").as_bytes())?;
    for (name, has_fouls) in [("plain.codes", false), ("fouling.codes", true)] {
        let codes = code_table(&combinations, has_fouls);
        write(name, &codes.iter().flat_map(|code| code.0.to_le_bytes()).collect::<Vec<_>>())?;
    }
    Ok(())
}
