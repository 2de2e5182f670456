//! Headless Chromium, driven through the DevTools protocol over a pipe, so that no port is opened.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync \
    --disable-background-networking --disable-component-update --remote-debugging-pipe";

pub struct Browser {
    process: Child,
    requests: ChildStdin,
    replies: Receiver<Value>,
    session: Option<Value>,
    calls: u64,
    folder: TempDir,
}

impl Browser {
    /// `None`, with a notice, if there is no Chromium and `GRIDWAY_REQUIRE_BROWSER` is not set.
    pub fn start() -> Option<Self> {
        let program = std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
            .flat_map(|folder| ["chromium", "chromium-browser"].map(|name| folder.join(name)))
            .find(|program| program.is_file());
        let Some(program) = program else {
            let required = std::env::var_os("GRIDWAY_REQUIRE_BROWSER").is_some();
            assert!(!required, "GRIDWAY_REQUIRE_BROWSER is set, but chromium is not on PATH");
            // The test runner hides `eprintln!` in a test that passes, but not this.
            let notice = b"\nSKIPPED: the browser test of the page needs `chromium` on PATH\n";
            std::io::stderr().write_all(notice).unwrap();
            return None;
        };
        let folder = TempDir::new().unwrap();
        let is_root = folder.path().metadata().unwrap().uid() == 0;
        // Chromium reads requests from descriptor 3, and writes replies to descriptor 4.
        let mut process = Command::new("sh")
            .args(["-c", r#"exec "$0" "$@" 3<&0 4>&1 >/dev/null"#])
            .arg(program)
            .args(FLAGS.split_whitespace().chain(is_root.then_some("--no-sandbox")))
            .arg(format!("--user-data-dir={}", folder.path().join("profile").display()))
            .arg("about:blank")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (requests, pipe) = (process.stdin.take().unwrap(), process.stdout.take().unwrap());
        let (sender, replies) = channel();
        std::thread::spawn(move || {
            let mut messages = BufReader::new(pipe).split(0).map_while(Result::ok);
            messages.try_for_each(|message| sender.send(serde_json::from_slice(&message).unwrap()))
        });

        let mut browser = Self { process, requests, replies, session: None, calls: 0, folder };
        let target =
            &browser.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"];
        let attach = json!({"targetId": target, "flatten": true});
        browser.session = Some(browser.call("Target.attachToTarget", attach)["sessionId"].take());
        browser.call("Page.enable", json!({}));
        browser.call("Runtime.enable", json!({}));
        let screen = json!({"width": 1280, "height": 800, "deviceScaleFactor": 1, "mobile": false});
        browser.call("Emulation.setDeviceMetricsOverride", screen);
        Some(browser)
    }

    /// Opens a page from a file, and waits until it has loaded.
    pub fn open(&mut self, html: &[u8]) {
        let file = self.folder.path().join(format!("{}.html", self.calls));
        std::fs::write(&file, html).unwrap();
        self.send("Page.navigate", json!({"url": format!("file://{}", file.display())}));
        self.wait_for(|message| message["method"] == "Page.loadEventFired");
    }

    /// The value of a script, once what is pending has been drawn.
    pub fn evaluate(&mut self, script: &str) -> Value {
        let expression = format!(
            "new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn))).then(() => {script})"
        );
        let request =
            json!({"expression": expression, "awaitPromise": true, "returnByValue": true});
        let mut reply = self.call("Runtime.evaluate", request);
        assert!(reply["exceptionDetails"].is_null(), "{reply}");
        reply["result"]["value"].take()
    }

    pub fn press(&mut self, key: &str) {
        for kind in ["keyDown", "keyUp"] {
            self.call("Input.dispatchKeyEvent", json!({"type": kind, "key": key}));
        }
    }

    /// Clicks the middle of an element.
    pub fn click(&mut self, id: &str) {
        let place = self.evaluate(&format!(
            "[document.getElementById('{id}').getBoundingClientRect()]
                .flatMap(box => [box.x + box.width / 2, box.y + box.height / 2])"
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let (x, y) = (&place[0], &place[1]);
            let event = json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        self.wait_for(|message| message["id"] == id)["result"].take()
    }

    fn send(&mut self, method: &str, params: Value) -> u64 {
        self.calls += 1;
        let mut request = json!({"id": self.calls, "method": method, "params": params});
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        self.requests.write_all(format!("{request}\0").as_bytes()).unwrap();
        self.calls
    }

    /// Fails on any error in the protocol or in the page's scripts.
    fn wait_for(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.replies.recv_timeout(Duration::from_secs(120)).expect("a reply");
            assert!(message["error"].is_null(), "{message}");
            assert_ne!(message["method"], "Runtime.exceptionThrown", "{message}");
            if wanted(&message) {
                return message;
            }
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Asking lets Chromium end its own child processes; the pipe closes when it has.
        if self.requests.write_all(b"{\"id\":0,\"method\":\"Browser.close\"}\0").is_ok() {
            while self.replies.recv_timeout(Duration::from_secs(10)).is_ok() {}
        }
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}
