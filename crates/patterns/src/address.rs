//! Addresses that an operator connects to.
//!
//! It takes only what Go's `net/url` reads with the same host and path, and refuses what parsers disagree on.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use percent_encoding::percent_decode_str;

pub const MAX_ADDRESS_BYTES: usize = 8_192;
const MAX_HOST_BYTES: usize = 253;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Address {
    /// In lowercase. It is `ssh` for git's `user@host:path`.
    pub scheme: Option<String>,
    /// In lowercase, without brackets. Empty for a socket's path, or a port alone.
    pub host: String,
    pub ip: Option<IpAddr>,
    pub port: Option<u16>,
    /// Decoded, without the query.
    pub path: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AddressError {
    TooLong,
    OddCharacter,
    Escape,
    Scheme,
    User,
    Host,
    NumericHost,
    Port,
    Climbs,
}

impl fmt::Display for AddressError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooLong => write!(f, "it is longer than the limit of {MAX_ADDRESS_BYTES} bytes"),
            Self::OddCharacter => f.write_str("it has a backslash, a space or a control character"),
            Self::Escape => f.write_str("it has a % that is no plain escape"),
            Self::Scheme => f.write_str("its scheme is not valid"),
            Self::User => f.write_str("parsers disagree on where its @ ends the user"),
            Self::Host => f.write_str("its host is not a plain name or IP address"),
            Self::NumericHost => f.write_str("its IP address is not four plain decimal numbers"),
            Self::Port => f.write_str("its port is not a plain number"),
            Self::Climbs => f.write_str("its path has a .. segment"),
        }
    }
}

impl Address {
    /// One address, and no list.
    pub fn parse(text: &str) -> Result<Self, AddressError> {
        check_characters(text)?;
        if let Ok(ip) = text.parse::<Ipv6Addr>() {
            // Go takes the end of `::1:80` for a port.
            if text.rsplit_once(':').is_some_and(|(start, _)| start.parse::<Ipv6Addr>().is_ok()) {
                return Err(AddressError::Host);
            }
            let host = text.to_ascii_lowercase();
            return Ok(Self { scheme: None, host, ip: Some(ip.into()), port: None, path: String::new() });
        }
        // Java's drivers take the rest as a URL.
        let text = text.strip_prefix("jdbc:").filter(|rest| rest.contains("://")).unwrap_or(text);
        let (before_query, query) =
            text.split_at_checked(text.find(['?', '#']).unwrap_or(text.len())).unwrap_or_default();
        let Parts { scheme, authority, path } = Parts::of(before_query)?;
        if path.is_empty() && query.contains('@') {
            return Err(AddressError::User);
        }
        let (host, port) = split_port(without_user(authority)?)?;
        let mut address = Self {
            scheme: scheme.map(str::to_ascii_lowercase),
            host: host.trim_matches(['[', ']']).to_ascii_lowercase(),
            ip: parse_host(host)?,
            port: port.map(parse_port).transpose()?,
            path: decode_path(path)?,
        };
        if !address.path.is_empty() && !address.path.starts_with('/') {
            address.path.insert(0, '/');
        }
        if host.is_empty() && !address.can_lack_host(authority) {
            return Err(AddressError::Host);
        }
        Ok(address)
    }

    /// Browsers take the path of `http:///a` for its host, and many take that of `//a`.
    fn can_lack_host(&self, authority: &str) -> bool {
        let is_path = authority.is_empty() && self.path.len() > 1 && !self.path.starts_with("//");
        match self.scheme.as_deref() {
            None => is_path || authority.starts_with(':') || self.path == "/",
            Some(scheme) => is_path && default_port(scheme).is_none(),
        }
    }

    /// The one that is written, or else that of its scheme.
    pub fn effective_port(&self) -> Option<u16> {
        self.port.or_else(|| default_port(self.scheme.as_deref()?))
    }

    /// `scheme://host:port`, as far as it has them.
    pub fn origin(&self) -> String {
        let mut origin = String::new();
        if let Some(scheme) = &self.scheme {
            origin.extend([scheme, "://"]);
        }
        if self.host.contains(':') {
            origin.extend(["[", &self.host, "]"]);
        } else {
            origin.push_str(&self.host);
        }
        if let Some(port) = self.port {
            origin.push_str(&format!(":{port}"));
        }
        origin
    }
}

/// It has no user, password or query.
impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.origin(), self.path)
    }
}

/// The addresses of a list with commas. A comma stays in a URL where what follows it can't be a host.
pub fn split_list(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let mut item = Item::default();
        let mut end = 0;
        for piece in text.split(',') {
            if end > 0 && !item.goes_on_with(piece) {
                break;
            }
            item.add(piece);
            end += piece.len() + 1;
        }
        rest = text.get(end..);
        text.get(..end.saturating_sub(1)).map(str::trim_ascii)
    })
    .filter(|item| !item.is_empty())
}

/// How far the item of a list has come.
#[derive(Default)]
struct Item {
    is_url: bool,
    is_past_host: bool,
}

impl Item {
    fn add(&mut self, piece: &str) {
        let after_scheme = piece.split_once("://").map(|(_, rest)| rest);
        self.is_url |= after_scheme.is_some();
        self.is_past_host |= after_scheme.unwrap_or(piece).contains(['/', '?', '#']);
    }

    fn goes_on_with(&self, piece: &str) -> bool {
        if !self.is_url || piece.contains("://") {
            return false;
        }
        if !self.is_past_host {
            // The comma is in a password.
            return piece.contains('@');
        }
        let start = piece.split(['/', '=', '&']).next().unwrap_or_default();
        !start.contains(['.', ':', '@'])
    }
}

pub(crate) fn default_port(scheme: &str) -> Option<u16> {
    match scheme {
        "http" | "ws" => Some(80),
        "https" | "wss" => Some(443),
        "ssh" => Some(22),
        "ftp" => Some(21),
        _ => None,
    }
}

/// An address or a pattern, as it is written.
pub(crate) struct Parts<'t> {
    pub scheme: Option<&'t str>,
    pub authority: &'t str,
    pub path: &'t str,
}

impl<'t> Parts<'t> {
    pub fn of(text: &'t str) -> Result<Self, AddressError> {
        let (scheme, rest) = match text.split_once("://") {
            Some((scheme, rest)) if is_scheme(scheme) => (Some(scheme), rest),
            Some(_) => return Err(AddressError::Scheme),
            None => (None, text),
        };
        let (authority, path) = rest.split_at_checked(rest.find('/').unwrap_or(rest.len())).unwrap_or_default();
        // git's form has a user, and a path where a port would be.
        if scheme.is_none()
            && let Some((user_and_host, after)) = authority.split_once(':')
            && user_and_host.contains('@')
            && !user_and_host.contains('[')
            && (after.is_empty() || !after.bytes().all(|byte| byte.is_ascii_digit()))
        {
            if after.contains('@') {
                return Err(AddressError::User);
            }
            let path = rest.get(user_and_host.len() + 1..).unwrap_or_default();
            return Ok(Self { scheme: Some("ssh"), authority: user_and_host, path });
        }
        Ok(Self { scheme, authority, path })
    }
}

fn is_scheme(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))
}

fn check_characters(text: &str) -> Result<(), AddressError> {
    if text.len() > MAX_ADDRESS_BYTES {
        return Err(AddressError::TooLong);
    }
    if text.bytes().any(|byte| byte <= b' ' || byte == b'\\' || byte == 0x7f) {
        return Err(AddressError::OddCharacter);
    }
    let is_escape =
        |after: &str| after.get(..2).is_some_and(|digits| digits.bytes().all(|one| one.is_ascii_hexdigit()));
    if text.split('%').skip(1).all(is_escape) { Ok(()) } else { Err(AddressError::Escape) }
}

pub(crate) fn without_user(authority: &str) -> Result<&str, AddressError> {
    let Some((user, host)) = authority.split_once('@') else { return Ok(authority) };
    let is_plain = user.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._:~!$&'()*+,;=%".contains(&byte));
    if is_plain && !host.contains('@') { Ok(host) } else { Err(AddressError::User) }
}

/// An IPv6 host keeps its brackets.
pub(crate) fn split_port(host_and_port: &str) -> Result<(&str, Option<&str>), AddressError> {
    let host_end = if host_and_port.starts_with('[') {
        host_and_port.find(']').ok_or(AddressError::Host)? + 1
    } else {
        host_and_port.find(':').unwrap_or(host_and_port.len())
    };
    match host_and_port.split_at_checked(host_end).unwrap_or_default() {
        (host, "") => Ok((host, None)),
        (host, rest) => Ok((host, Some(rest.strip_prefix(':').ok_or(AddressError::Host)?))),
    }
}

pub(crate) fn parse_port(text: &str) -> Result<u16, AddressError> {
    if text.starts_with(['0', '+']) {
        return Err(AddressError::Port);
    }
    text.parse().map_err(|_| AddressError::Port)
}

/// Its IP address, if it is one.
pub(crate) fn parse_host(host: &str) -> Result<Option<IpAddr>, AddressError> {
    if let Some(inside) = host.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        return inside.parse::<Ipv6Addr>().map(|ip| Some(ip.into())).map_err(|_| AddressError::Host);
    }
    if host.is_empty() {
        return Ok(None);
    }
    let name = host.strip_suffix('.').unwrap_or(host);
    let is_label = |label: &str| {
        !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
    };
    // ssh takes a host that starts with a dash for an option.
    if name.len() > MAX_HOST_BYTES || name.starts_with('-') || !name.split('.').all(is_label) {
        return Err(AddressError::Host);
    }
    // The C library reads octal, hexadecimal and fewer than four numbers as an IP address too.
    let last = name.rsplit('.').next().unwrap_or_default();
    let is_hexadecimal = |digits: &str| digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_number = last.bytes().all(|byte| byte.is_ascii_digit())
        || last.strip_prefix("0x").or(last.strip_prefix("0X")).is_some_and(is_hexadecimal);
    if !is_number {
        return Ok(None);
    }
    host.parse::<Ipv4Addr>().map(|ip| Some(ip.into())).map_err(|_| AddressError::NumericHost)
}

fn decode_path(written: &str) -> Result<String, AddressError> {
    let path = percent_decode_str(written).decode_utf8().map_err(|_| AddressError::Escape)?;
    if path.chars().any(|character| character.is_control() || character == '\\') {
        return Err(AddressError::OddCharacter);
    }
    // A proxy on the way may decode it once more.
    let lowercase = path.to_ascii_lowercase();
    if ["%2e", "%2f", "%5c", "%25"].iter().any(|escape| lowercase.contains(escape)) {
        return Err(AddressError::Escape);
    }
    // Java's servers drop what follows a semicolon in a segment.
    if path.split('/').any(|segment| segment.split(';').next() == Some("..")) {
        return Err(AddressError::Climbs);
    }
    Ok(path.into_owned())
}
