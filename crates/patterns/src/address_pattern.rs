//! Patterns for addresses.

use std::net::IpAddr;

use ipnet::IpNet;
use serde::Deserialize;

use crate::address::{Address, AddressError, Parts, default_port, parse_host, parse_port, split_port, without_user};
use crate::{glob, variable};

/// A URL, a host or a range of IP addresses. `*` stays inside one label or path segment, and `**` is any number of them.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "String"))]
#[serde(try_from = "String")]
pub struct AddressPattern {
    written: String,
    /// `None` is any.
    scheme: Option<String>,
    host: Host,
    port: Port,
    /// Empty is any.
    path: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Host {
    Any,
    Name(String),
    Range(IpNet),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Port {
    Any,
    /// It allows the scheme's own port, and denies every port.
    Unwritten,
    Number(u16),
}

impl TryFrom<String> for AddressPattern {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        Self::parse(&written).map_err(|cause| {
            let start = written.split(['?', '#']).next().unwrap_or_default();
            let shown = start.rsplit('@').next().unwrap_or_default();
            format!("\"{shown}\" is no address pattern: {cause}")
        })
    }
}

impl AddressPattern {
    fn parse(written: &str) -> Result<Self, String> {
        let mut pattern =
            Self { written: written.into(), scheme: None, host: Host::Any, port: Port::Any, path: String::new() };
        if matches!(written, "*" | "**") {
            return Ok(pattern);
        }
        if written.starts_with(|first: char| first.is_ascii_hexdigit() || first == ':')
            && let Some(range) = written.parse().ok().or_else(|| written.parse::<IpAddr>().ok().map(IpNet::from))
        {
            pattern.host = Host::Range(range);
            if !written.contains('/') {
                pattern.port = Port::Unwritten;
            }
            return Ok(pattern);
        }
        if written.is_empty() || written.contains(['?', '#', ',', ' ', '\\', '^']) {
            return Err("write one URL or host, without a query".into());
        }
        variable::check_only_namespace(written)?;

        let explain = |error: AddressError| error.to_string();
        let Parts { scheme, authority, path } = Parts::of(written).map_err(explain)?;
        if authority.split_once('@').is_some_and(|(user, _)| user.contains(':')) {
            return Err("leave out the user and the password".into());
        }
        let (host, port) = split_port(without_user(authority).map_err(explain)?).map_err(explain)?;
        pattern.scheme = scheme.map(str::to_ascii_lowercase);
        pattern.host = Host::parse(host)?;
        pattern.port = match port {
            None => Port::Unwritten,
            Some("*") => Port::Any,
            Some(number) => Port::Number(parse_port(number).map_err(explain)?),
        };
        if path.split('/').any(|segment| segment == "..") {
            return Err(explain(AddressError::Climbs));
        }
        let is_mistyped_range = scheme.is_none() && matches!(pattern.host, Host::Range(_)) && is_number(path);
        if is_mistyped_range {
            return Err("its range is too long for the address".into());
        }
        if path != "/" || host.is_empty() {
            pattern.path = percent_encoding::percent_decode_str(path).decode_utf8_lossy().into_owned();
        }
        Ok(pattern)
    }

    pub fn as_str(&self) -> &str {
        &self.written
    }

    pub fn takes_any_path(&self) -> bool {
        self.path.is_empty() || self.path == "/**"
    }

    pub fn allows_in(&self, address: &Address, namespace: &str) -> bool {
        let has_port = match self.port {
            Port::Any => true,
            Port::Unwritten => address.effective_port() == address.scheme.as_deref().and_then(default_port),
            Port::Number(port) => address.effective_port() == Some(port),
        };
        has_port
            && (self.scheme.is_none() || self.scheme == address.scheme)
            && self.has_host(address, &address.host, namespace)
            && self.has_path(address, namespace)
    }

    /// What the address leaves unwritten may be what the pattern denies.
    pub fn denies_in(&self, address: &Address, namespace: &str) -> bool {
        let has_port = match (self.port, address.effective_port()) {
            (Port::Number(own), Some(port)) => own == port,
            _ => true,
        };
        has_port
            && (self.scheme.is_none() || address.scheme.is_none() || self.scheme == address.scheme)
            && self.has_host(address, address.host.trim_end_matches('.'), namespace)
            && self.has_path(address, namespace)
    }

    fn has_host(&self, address: &Address, host: &str, namespace: &str) -> bool {
        match &self.host {
            Host::Any => true,
            Host::Range(range) => {
                address.ip.is_some_and(|ip| range.contains(&ip) || range.contains(&ip.to_canonical()))
            }
            Host::Name(name) => variable::fill(name, variable::NAMESPACE, namespace).is_some_and(|name| {
                name.is_empty() == host.is_empty() && glob::matches_parts(name.split('.'), host.split('.'))
            }),
        }
    }

    fn has_path(&self, address: &Address, namespace: &str) -> bool {
        self.path.is_empty()
            || variable::fill(&self.path, variable::NAMESPACE, namespace)
                .is_some_and(|path| glob::matches_path(&path, &address.path))
    }
}

fn is_number(path: &str) -> bool {
    path.strip_prefix('/').is_some_and(|rest| !rest.is_empty() && rest.bytes().all(|byte| byte.is_ascii_digit()))
}

impl Host {
    fn parse(host: &str) -> Result<Self, String> {
        if host == "**" {
            return Ok(Self::Any);
        }
        // `10.0.*.*` would match the name 10.0.example.com.
        if host.contains('*')
            && host.starts_with(|first: char| first.is_ascii_digit())
            && host.bytes().all(|byte| byte.is_ascii_digit() || b".*".contains(&byte))
        {
            return Err("write IP addresses as a range, such as 10.0.0.0/16".into());
        }
        let sample = host.replace(variable::NAMESPACE, "x").replace('*', "x");
        match parse_host(&sample).map_err(|error| error.to_string())? {
            Some(ip) => Ok(Self::Range(ip.into())),
            None => Ok(Self::Name(host.to_ascii_lowercase())),
        }
    }
}
