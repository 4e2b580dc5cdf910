//! A scratch folder to run `fukumi` in.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use serde_json::Value;
use tempfile::TempDir;

/// Six openings. Each starts on another point, so that a test can tell their games apart.
pub const OPENINGS: &str = "a1d4\nb2d4e4\nc3d4\nd1d4e4\ne2d4\nf3d4e4\n";

pub struct Sandbox(TempDir);

impl Sandbox {
    /// A folder with `OPENINGS` in `book.txt`.
    pub fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        sandbox.write("book.txt", OPENINGS);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn summary(&self, folder: &str) -> Value {
        serde_json::from_str(&self.read(&format!("{folder}/summary.json"))).unwrap()
    }

    pub fn record(&self, folder: &str, number: u64) -> Value {
        serde_json::from_str(&self.read(&format!("{folder}/records/{number:06}.json"))).unwrap()
    }

    /// `fukumi` with `arguments`, which are split at spaces.
    pub fn fukumi(&self, arguments: &str) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fukumi"));
        command.current_dir(&self.0).args(arguments.split_whitespace());
        Run(command)
    }

    /// A match between test engines with these habits. Time is no object unless `options` say so.
    pub fn play(&self, habits: [&str; 2], options: &str) -> Run {
        let mut run =
            self.fukumi(&format!("match --tolerance-ms 60000 --start-ms 60000 {options}"));
        let program = env::current_exe().unwrap();
        run.0.args(habits.map(|habits| format!("\"{}\" engine {habits}", program.display())));
        run
    }

    /// For each engine that ever had the habit `lock`, whether it still runs.
    pub fn engines_alive(&self) -> Vec<bool> {
        let files = fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().path());
        files
            .filter(|path| path.extension().is_some_and(|extension| extension == "lock"))
            .map(|path| fs4::FileExt::try_lock(&File::open(path).unwrap()).is_err())
            .collect()
    }
}

pub struct Run(pub Command);

impl Run {
    /// What it prints.
    pub fn succeeds(mut self) -> String {
        let output = self.0.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn fails_with(mut self, cause: &str) {
        let output = self.0.output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && errors.contains(cause), "no {cause:?} in {errors:?}");
    }

    pub fn start(mut self) -> Child {
        self.0.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    }
}

pub fn wait_until(what: &str, is_so: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(50), "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(10));
    }
}
