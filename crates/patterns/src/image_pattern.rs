use std::borrow::Cow;

use serde::Deserialize;

use crate::image::{Image, Parts, names_a_registry};
use crate::{glob, variable};

/// An image reference in which `*` stays inside one host label, path segment or tag, and `**` is one or more path
/// segments. A `**` at the start is any registry too. `${namespace}` is the namespace that the resource runs in.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "String"))]
#[serde(try_from = "String")]
pub struct ImagePattern {
    text: String,
    /// The start of the repository, up to its first `*` or variable, as a range of `text`. It rules most patterns out cheaply.
    landmark: std::ops::Range<usize>,
}

impl TryFrom<String> for ImagePattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match landmark_if_plain(text.as_bytes()) {
            Some(landmark) => Ok(Self { text, landmark }),
            None => Self::checked(text),
        }
    }
}

/// Every request reads all patterns anew, so the usual form, `registry.example/team/**`, is known in one pass.
fn landmark_if_plain(text: &[u8]) -> Option<std::ops::Range<usize>> {
    let name = text.strip_suffix(b"/**").or(text.strip_suffix(b"/*")).unwrap_or(text);
    let (mut path_start, mut has_dot, mut wants_letter) = (None, false, true);
    for (offset, &byte) in name.iter().enumerate() {
        let is_letter = byte.is_ascii_lowercase() || byte.is_ascii_digit();
        match byte {
            _ if is_letter => {}
            _ if wants_letter => return None,
            b'/' if has_dot => path_start = path_start.or(Some(offset + 1)),
            b'.' => has_dot = true,
            b'-' => {}
            _ => return None,
        }
        wants_letter = !is_letter;
    }
    (!wants_letter && text.len() < 200).then_some(path_start?..name.len())
}

impl ImagePattern {
    fn checked(text: String) -> Result<Self, String> {
        let parts = Parts::split(&text);
        if let Some(form) = likely_meant(&text, &parts) {
            return Err(format!("the image pattern \"{text}\" would not match what it seems to; write {form}"));
        }
        let checked = check_with_variables(&text).and_then(|()| check_double_stars(&text, &parts));
        checked.map_err(|problem| format!("\"{text}\" is not an image pattern: {problem}"))?;
        let start = parts.path.as_ptr().addr() - text.as_ptr().addr();
        let plain = parts.path.bytes().take_while(|&byte| byte != b'*' && byte != b'$').count();
        Ok(Self { landmark: start..start + plain, text })
    }
}

/// The form to write in place of one that means something else in other tools.
fn likely_meant(text: &str, parts: &Parts) -> Option<String> {
    if let Some((scheme, rest)) =
        text.split_once(':').and_then(|(scheme, rest)| Some((scheme, rest.strip_prefix("//")?)))
    {
        let is_registry = !rest.trim_end_matches('/').contains('/');
        let rest = if is_registry { format!("{}/**", rest.trim_end_matches('/')) } else { rest.into() };
        return Some(format!("\"{rest}\", without {scheme}://"));
    }
    if text.ends_with('/') {
        return Some(format!("\"{text}**\""));
    }
    match text.split_once('/') {
        Some(("*", "*" | "**")) => Some("\"**\" for any image".into()),
        Some(("*", rest)) => Some(format!("\"**/{rest}\" for any registry, or \"docker.io/{text}\" for Docker Hub")),
        Some((first, _)) if names_a_registry(first) && !first.contains(['.', ':']) && first != "localhost" => {
            Some("the registry's full host name, with a dot or a port".into())
        }
        Some(_) => None,
        None if parts.path == "*" => Some(format!("\"*{text}\" for any image")),
        None if parts.path.contains('.') || parts.path == "localhost" => {
            Some(format!("\"{}/**\" for all of a registry", text.trim_end_matches('*')))
        }
        None => None,
    }
}

fn check_with_variables(text: &str) -> Result<(), &'static str> {
    match variable::fill(text, variable::NAMESPACE, "x").filter(|sample| !variable::is_in(sample)) {
        Some(sample) => Parts::split(&sample).check(true),
        None => Err("its only variable is ${namespace}"),
    }
}

fn check_double_stars(text: &str, parts: &Parts) -> Result<(), &'static str> {
    let doubles = text.as_bytes().windows(2).filter(|pair| pair == b"**").count();
    if doubles > 0 && doubles != parts.segments().filter(|&segment| segment == "**").count() {
        return Err("** must be a whole path segment; write * inside a host label, a segment or a tag");
    }
    Ok(())
}

impl ImagePattern {
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Whether it tells one version of a repository from another.
    pub fn names_a_version(&self) -> bool {
        let parts = Parts::split(&self.text);
        parts.tag.is_some() || parts.digest.is_some()
    }

    /// The same as `allows_in`, for a resource without a namespace.
    pub fn allows(&self, image: &Image) -> bool {
        self.allows_in(image, "")
    }

    /// Whether, as an `allow` pattern, it vouches for what the runtime will pull: the digest, if there is one.
    pub fn allows_in(&self, image: &Image, namespace: &str) -> bool {
        let filling = Filling { namespace, is_denying: false };
        self.parts_if_named(image, filling).is_some_and(|own| match (own.tag, own.digest, image.digest()) {
            (None, None, _) => true,
            (_, Some(pattern), Some(digest)) => glob::matches(pattern, digest),
            (Some(_), None | Some("*"), None) => tag_matches(&own, image, filling),
            _ => false,
        })
    }

    /// The same as `denies_in`, for a resource without a namespace.
    pub fn denies(&self, image: &Image) -> bool {
        self.denies_in(image, "")
    }

    /// Whether, as a `deny` pattern, it takes in the image: on any port unless it names one, and by tag or by digest.
    pub fn denies_in(&self, image: &Image, namespace: &str) -> bool {
        let filling = Filling { namespace, is_denying: true };
        self.parts_if_named(image, filling).is_some_and(|own| {
            (own.tag.is_none() && own.digest.is_none())
                || tag_matches(&own, image, filling)
                || own.digest.zip(image.digest()).is_some_and(|(pattern, digest)| glob::matches(pattern, digest))
        })
    }

    /// The pattern's parts, if its registry and repository match the image's.
    fn parts_if_named(&self, Image(image): &Image, filling: Filling) -> Option<Parts<'_>> {
        let landmark = self.text.get(self.landmark.clone())?;
        // From the end, since an allowlist's patterns tend to start alike.
        let is_marked = landmark.len() <= image.path.len()
            && landmark.bytes().zip(image.path.bytes()).rev().all(|(own, other)| own == other);
        // Either side may spell out Docker Hub's `library/`.
        let is_marked_in_library =
            || image.in_library && landmark.bytes().zip("library/".bytes()).all(|(own, other)| own == other);
        if !(is_marked || is_marked_in_library() || image.path.starts_with("library/")) {
            return None;
        }
        let own = Parts::split(&self.text);
        let any_registry = self.text.starts_with("**").then_some("");
        let is_registry_named = any_registry.is_some()
            || (host_matches(own.host, image.host, filling) && port_matches(own.port, image.port, filling.is_denying));
        (is_registry_named && segments_match(own.segments(), any_registry.into_iter().chain(image.segments()), filling))
            .then_some(own)
    }
}

/// The namespace goes into each part by itself, so that no name turns a path into a registry.
#[derive(Clone, Copy)]
struct Filling<'n> {
    namespace: &'n str,
    is_denying: bool,
}

impl Filling<'_> {
    /// A resource without one namespace may run in any: it is allowed what none is, and denied what any is.
    #[inline(never)]
    fn part(self, pattern: &str) -> Option<Cow<'_, str>> {
        let for_any = || self.is_denying.then(|| pattern.replace(variable::NAMESPACE, "*").into());
        variable::fill(pattern, variable::NAMESPACE, self.namespace).or_else(for_any)
    }
}

fn tag_matches(own: &Parts, image: &Image, filling: Filling) -> bool {
    let pattern = own.tag.and_then(|tag| filling.part(tag));
    pattern.zip(image.tag()).is_some_and(|(pattern, tag)| glob::matches(&pattern, tag))
}

fn host_matches(pattern: &str, host: &str, filling: Filling) -> bool {
    if !pattern.bytes().any(|byte| matches!(byte, b'*' | b'$')) {
        return pattern.eq_ignore_ascii_case(host);
    }
    let (pattern, host) = (pattern.to_ascii_lowercase(), host.to_ascii_lowercase());
    let mut labels = host.split('.');
    let mut is_next = |pattern: Cow<str>| labels.next().is_some_and(|label| glob::matches(&pattern, label));
    pattern.split('.').all(|pattern| filling.part(pattern).is_some_and(&mut is_next)) && labels.next().is_none()
}

fn port_matches(pattern: Option<&str>, port: Option<&str>, on_any_port: bool) -> bool {
    match (pattern, port) {
        // 05000 and 5000 are the same port.
        (Some(pattern), Some(port)) => glob::matches(pattern.trim_start_matches('0'), port.trim_start_matches('0')),
        (None, Some(_)) => on_any_port,
        (pattern, None) => pattern.is_none(),
    }
}

/// Tracks at once every place in the name that the pattern could have reached, so it never backtracks.
/// A repository has at most 128 segments, and the registry may be one more.
fn segments_match<'a>(
    pattern: impl Iterator<Item = &'a str>,
    name: impl Iterator<Item = &'a str> + Clone,
    filling: Filling,
) -> bool {
    let mut reached = [false; 130];
    reached[0] = true;
    for wanted in pattern {
        let Some(filled) = filling.part(wanted) else { return false };
        let mut reached_before = std::mem::take(&mut reached[0]);
        for (segment, place) in name.clone().zip(&mut reached[1..]) {
            let matched = reached_before && glob::matches(&filled, segment);
            reached_before = std::mem::replace(place, matched) || (matched && wanted == "**");
        }
    }
    reached.get(name.count()) == Some(&true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_landmark_rules_out_no_match() {
        let (mut rng, mut matches) = (fastrand::Rng::with_seed(2), 0);
        let mut text = |last: &[&str]| {
            let hosts = ["", "docker.io/", "docker.io:443/", "a.b/"];
            let folders = ["", "", "library/", "library/library/", "lib/"];
            [&hosts[..], &folders, last].map(|choices| choices[rng.usize(..choices.len())]).concat()
        };
        for _ in 0..20_000 {
            let (pattern, reference) = (text(&["a", "library", "*", "**", "lib*/a"]), text(&["a", "library", "a/a"]));
            let (Ok(marked), Ok(image)) = (ImagePattern::try_from(pattern), Image::parse(&reference)) else { continue };
            let unmarked = ImagePattern { landmark: 0..0, ..marked.clone() };
            let answers = |pattern: &ImagePattern| (pattern.allows(&image), pattern.denies(&image));
            assert_eq!(answers(&marked), answers(&unmarked), "{marked:?} {reference}");
            matches += usize::from(marked.denies(&image));
        }
        assert!(matches > 500);
    }

    #[test]
    fn the_short_way_changes_no_answer() {
        let (mut rng, mut plain) = (fastrand::Rng::with_seed(1), 0);
        let mut text =
            |pieces: &[&str]| (0..rng.usize(1..6)).map(|_| pieces[rng.usize(..pieces.len())]).collect::<String>();
        for _ in 0..100_000 {
            let pattern = text(&["a.b/", "docker.io/", "library/", "a", "a", "/", ".", "-", "/*", "/**"]);
            let Some(landmark) = landmark_if_plain(pattern.as_bytes()) else { continue };
            let (short, long) =
                (ImagePattern { text: pattern.clone(), landmark }, ImagePattern::checked(pattern).unwrap());
            for reference in (0..20).map(|_| text(&["a.b/", "docker.io/", "library/", "a", "a/"])) {
                assert!(
                    Image::parse(&reference).map_or(true, |image| short.allows(&image) == long.allows(&image)),
                    "{short:?}"
                );
            }
            plain += 1;
        }
        assert!(plain > 1_000);
    }
}
