//! A scratch folder with the example maps, and a shell in it that has `gridway` on its path.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use tempfile::TempDir;

pub fn project() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub struct Shell(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Shell {
    pub fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        let maps = shell.path("examples/maps");
        fs::create_dir_all(&maps).unwrap();
        for file in fs::read_dir(project().join("examples/maps")).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), maps.join(file.file_name())).unwrap();
        }
        shell
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn command(&self, script: &str) -> Command {
        let program = Path::new(env!("CARGO_BIN_EXE_gridway"));
        let path = format!("{}:{}", program.parent().unwrap().display(), env::var("PATH").unwrap());
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(&self.0).stdin(Stdio::null());
        command.env_clear().env("PATH", path);
        command
    }

    pub fn run(&self, script: &str) -> Ran {
        let output = self.command(script).output().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Ran {
            status: output.status.code().unwrap_or(-1),
            out: text(&output.stdout),
            err: text(&output.stderr),
        }
    }

    /// The output of a script that must succeed.
    #[track_caller]
    pub fn out(&self, script: &str) -> String {
        let ran = self.run(script);
        assert_eq!(ran.status, 0, "{script}: {ran:?}");
        ran.out
    }

    #[track_caller]
    pub fn json(&self, script: &str) -> serde_json::Value {
        serde_json::from_str(&self.run(&format!("{script} --format json")).out).expect(script)
    }

    /// The cost of a path that must be found.
    #[track_caller]
    pub fn cost(&self, script: &str) -> f64 {
        let out = self.out(&format!("{script} --format json"));
        serde_json::from_str::<serde_json::Value>(&out).unwrap()["cost"].as_f64().unwrap()
    }

    /// Asserts that a script prints only an error that holds `cause`, and exits with 2.
    #[track_caller]
    pub fn refuses(&self, script: &str, cause: &str) {
        let ran = self.run(script);
        assert!(
            ran.status == 2 && ran.out.is_empty() && ran.err.contains(cause),
            "{script}: {ran:?}"
        );
    }
}
