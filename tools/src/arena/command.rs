//! Turns what the user typed for an engine into a program and its arguments. No shell sees it.

use std::env::consts::EXE_SUFFIX;
use std::path::{self, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

/// A program and its arguments.
pub struct EngineCommand {
    program: String,
    arguments: Vec<String>,
}

impl EngineCommand {
    /// The path of a file stands for itself, spaces and all. Other text is split into words by
    /// the system's rules for quotes.
    pub fn parse(text: &str) -> Result<Self> {
        let whole = Self { program: text.to_owned(), arguments: Vec::new() };
        if whole.file().is_some() {
            return Ok(whole);
        }
        let mut words = split(text).context("a quote is not closed")?.into_iter();
        let program = words.next().context("the command is empty")?;
        Ok(Self { program, arguments: words.collect() })
    }

    /// The program's file, unless it is to be looked for on `PATH`.
    pub fn file(&self) -> Option<PathBuf> {
        let paths = ["", EXE_SUFFIX].map(|suffix| path::absolute(self.program.clone() + suffix));
        paths.into_iter().flatten().find(|path| path.is_file())
    }

    /// A command that starts the engine.
    pub fn build(&self) -> Command {
        let mut command = Command::new(self.file().unwrap_or_else(|| (&self.program).into()));
        command.args(&self.arguments);
        command
    }
}

#[cfg(unix)]
use shlex::split;

#[cfg(windows)]
fn split(text: &str) -> Option<Vec<String>> {
    Some(winsplit::split(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_with_spaces_needs_quotes_only_beside_other_words() {
        let file = tempfile::Builder::new().prefix("my engine's ").tempfile().unwrap();
        let path = file.path().to_str().unwrap();
        let alone = EngineCommand::parse(path).unwrap();
        assert_eq!((alone.program.as_str(), alone.arguments.len()), (path, 0));
        let wrapped = EngineCommand::parse(&format!("wine \"{path}\" $HOME;")).unwrap();
        assert_eq!(wrapped.program, "wine");
        assert_eq!(wrapped.arguments, [path, "$HOME;"]);
        assert!(EngineCommand::parse(" ").is_err());
    }
}
