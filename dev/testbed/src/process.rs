//! Programs and servers. Every server listens on loopback, and stops when its handle is dropped.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Write;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

pub fn find_on_path(program: &str) -> Option<PathBuf> {
    std::env::split_paths(&std::env::var_os("PATH")?).map(|folder| folder.join(program)).find(|path| path.is_file())
}

pub fn is_on_path(program: &str) -> bool {
    find_on_path(program).is_some()
}

pub fn free_port() -> Result<u16> {
    Ok(TcpListener::bind("127.0.0.1:0")?.local_addr()?.port())
}

/// Runs a program to its end, however it ends.
pub fn output_of(command: &mut Command, input: &[u8]) -> Result<Output> {
    let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child = spawned.with_context(|| format!("starting {}", command.get_program().display()))?;
    let mut stdin = child.stdin.take().context("no standard input")?;
    std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        Ok(child.wait_with_output()?)
    })
}

/// The standard output of a program that must succeed.
pub fn run(command: &mut Command, input: &[u8]) -> Result<String> {
    let output = output_of(command, input)?;
    ensure!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

/// Tries until it works, and else returns the last error.
pub fn eventually<T>(seconds: u64, mut attempt: impl FnMut() -> Result<T>) -> Result<T> {
    let deadline = Instant::now() + Duration::from_secs(seconds);
    loop {
        match attempt() {
            Err(_) if Instant::now() < deadline => std::thread::sleep(Duration::from_millis(200)),
            result => return result,
        }
    }
}

pub struct Server {
    child: Child,
    log: PathBuf,
}

impl Server {
    pub fn start(command: &mut Command, folder: &Path) -> Result<Self> {
        let program = command.get_program().display().to_string();
        Self::start_as(&program, command, folder)
    }

    /// Its output goes to `NAME.log`.
    pub fn start_as(name: &str, command: &mut Command, folder: &Path) -> Result<Self> {
        let program = command.get_program().display().to_string();
        let log = folder.join(format!("{name}.log"));
        let file = File::create(&log)?;
        let spawned = command.current_dir(folder).stdin(Stdio::null()).stdout(file.try_clone()?).stderr(file).spawn();
        Ok(Self { child: spawned.with_context(|| format!("starting {program}; is it on PATH?"))?, log })
    }

    /// Waits for `is_up`, and shows the end of the log if the server stops or never gets there.
    pub fn once(mut self, mut is_up: impl FnMut() -> Result<()>) -> Result<Self> {
        let outcome =
            eventually(240, || if self.child.try_wait()?.is_some() { Ok(false) } else { is_up().map(|()| true) });
        if !matches!(outcome, Ok(true)) {
            let log = self.log();
            bail!(
                "{} did not come up ({outcome:?}):\n{}",
                self.log.display(),
                &log[log.floor_char_boundary(log.len().saturating_sub(3000))..]
            );
        }
        Ok(self)
    }

    pub fn has_stopped(&mut self) -> Result<bool> {
        Ok(self.child.try_wait()?.is_some())
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap_or_default()
    }

    /// Its resident memory, on Linux.
    pub fn resident_bytes(&self) -> Result<u64> {
        status_bytes(self.child.id(), "VmRSS")
    }
}

/// A size from a process's status file, on Linux.
pub fn status_bytes(process: u32, key: &str) -> Result<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status"))?;
    let size = status.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(':')).context("no such size")?;
    Ok(size.trim_end_matches("kB").trim().parse::<u64>()? * 1024)
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Plain HTTP to one port, over connections that are kept open.
#[derive(Clone)]
pub struct Http {
    agent: ureq::Agent,
    address: String,
    pub port: u16,
}

impl Http {
    /// On loopback.
    pub fn new(port: u16) -> Self {
        Self::at("127.0.0.1", port)
    }

    pub(crate) fn at(address: &str, port: u16) -> Self {
        let config =
            ureq::Agent::config_builder().proxy(None).http_status_as_error(false).max_idle_connections_per_host(16);
        Self {
            agent: config.timeout_global(Some(Duration::from_secs(60))).build().into(),
            address: address.into(),
            port,
        }
    }

    fn url(&self, path: &str) -> String {
        format!("http://{}:{}{path}", self.address, self.port)
    }

    pub fn get(&self, path: &str) -> Result<String> {
        self.get_as(path, "*/*")
    }

    pub fn get_as(&self, path: &str, media_type: &str) -> Result<String> {
        Self::body_of(self.agent.get(self.url(path)).header("Accept", media_type).call()?)
    }

    pub fn post(&self, path: &str, body: &[u8]) -> Result<Value> {
        let request = self.agent.post(self.url(path)).content_type("application/json");
        Ok(serde_json::from_str(&Self::body_of(request.send(body)?)?)?)
    }

    /// A PATCH is a merge patch.
    pub fn send(&self, method: &str, path: &str, body: &Value) -> Result<String> {
        self.send_with(&BTreeMap::new(), method, path, body)
    }

    pub fn send_with(
        &self,
        headers: &BTreeMap<String, String>,
        method: &str,
        path: &str,
        body: &Value,
    ) -> Result<String> {
        let media_type = if method == "PATCH" { "application/merge-patch+json" } else { "application/json" };
        let mut headers = headers.clone();
        headers.entry("Content-Type".into()).or_insert(media_type.into());
        let mut request = ureq::http::Request::builder().method(method).uri(self.url(path));
        for (name, value) in headers {
            request = request.header(name, value);
        }
        if body.is_null() {
            return Self::body_of(self.agent.run(request.body(())?)?);
        }
        Self::body_of(self.agent.run(request.body(body.to_string())?)?)
    }

    /// As a user with a group or none, through `kubectl proxy`.
    pub fn send_as(
        &self,
        (user, group): (&str, Option<&str>),
        method: &str,
        path: &str,
        body: &Value,
    ) -> Result<String> {
        let mut headers = BTreeMap::from([("Impersonate-User".into(), user.into())]);
        headers.extend(group.map(|group| ("Impersonate-Group".into(), group.into())));
        self.send_with(&headers, method, path, body)
    }

    fn body_of(mut response: ureq::http::Response<ureq::Body>) -> Result<String> {
        let body = response.body_mut().with_config().limit(1 << 30).read_to_string()?;
        ensure!(response.status().is_success(), "HTTP {}: {body}", response.status());
        Ok(body)
    }
}
