//! Which names of flags, variables and headers say that their value is a credential.

/// These count at the end of any word of a name, as in `PGPASSWORD` or `secret-key-base`.
const ANYWHERE: [&str; 6] = ["password", "passwd", "passphrase", "secret", "token", "apikey"];
/// These count only at the end of the whole name, as in `--requirepass`.
const AT_THE_END: [&str; 13] = [
    "pass",
    "pwd",
    "pw",
    "key",
    "auth",
    "authorization",
    "bearer",
    "credential",
    "credentials",
    "creds",
    "cookie",
    "signature",
    "salt",
];
/// After one of `ANYWHERE`, these say where the credential is kept or how it is used.
const ABOUT_ONE: [&str; 30] = [
    "file",
    "filename",
    "path",
    "dir",
    "name",
    "names",
    "namespace",
    "ref",
    "env",
    "stdin",
    "url",
    "endpoint",
    "id",
    "ids",
    "type",
    "mode",
    "method",
    "ttl",
    "length",
    "limit",
    "count",
    "size",
    "expiry",
    "expiration",
    "interval",
    "timeout",
    "audience",
    "selector",
    "label",
    "enabled",
];
/// They end like a credential's name, and are none.
const LOOKALIKES: [&str; 14] = [
    "bypass",
    "valkey",
    "sortkey",
    "routingkey",
    "cachekey",
    "labelkey",
    "annotationkey",
    "topologykey",
    "partitionkey",
    "primarykey",
    "publickey",
    "taintkey",
    "skipauth",
    "noauth",
];
/// No real name is longer.
const MAX_NAME_BYTES: usize = 100;

pub(super) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.')
}

pub(super) fn is_credential_name(name: &str) -> bool {
    if name.len() < 2 || name.len() > MAX_NAME_BYTES {
        return false;
    }
    let words = words_of(name);
    let whole = words.concat();
    if LOOKALIKES.iter().any(|end| whole.ends_with(end)) {
        return false;
    }
    if AT_THE_END.iter().any(|end| whole.ends_with(end)) {
        return true;
    }
    let has_one = words.iter().any(|word| ANYWHERE.iter().any(|end| word.ends_with(end)));
    has_one && words.last().is_some_and(|last| !ABOUT_ONE.contains(&last.as_str()))
}

/// In lowercase and without digits: `--dbPassword2` is `db` and `password`.
fn words_of(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous = b'-';
    for byte in name.bytes() {
        let starts_word =
            !previous.is_ascii_alphabetic() || (previous.is_ascii_lowercase() && byte.is_ascii_uppercase());
        if byte.is_ascii_alphabetic() {
            let letter = char::from(byte.to_ascii_lowercase());
            match words.last_mut() {
                Some(word) if !starts_word => word.push(letter),
                _ => words.push(letter.into()),
            }
        }
        previous = byte;
    }
    words
}

/// Whether `value` follows a flag such as `--password`, and is no flag itself. Redis takes `requirepass` bare too.
pub(super) fn is_credential_flag(flag: &str, value: &str) -> bool {
    let is_flag = flag.starts_with('-') || matches!(flag, "requirepass" | "masterauth");
    is_flag
        && !value.starts_with("--")
        && !is_short_flag(value)
        && flag.bytes().all(is_name_byte)
        && is_credential_name(flag)
}

fn is_short_flag(word: &str) -> bool {
    word.strip_prefix('-').is_some_and(|name| name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-'))
}

/// Whether a value only says where the credential is, or whether there is one.
pub(super) fn is_reference(value: &str) -> bool {
    let is_path = (value.starts_with('/') || value.starts_with("./"))
        && value.bytes().all(|byte| byte == b'/' || (is_name_byte(byte) && !byte.is_ascii_uppercase()));
    let is_variable = value.strip_prefix('$').is_some_and(|name| {
        name.starts_with(['(', '{']) || name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_')
    });
    is_path || is_variable || value.starts_with("{{") || matches!(value, "" | "true" | "false" | "none")
}

/// Whether a run of name bytes looks like a token that a service has generated.
pub(super) fn is_generated_token(run: &str) -> bool {
    const PREFIXES: [&str; 16] = [
        "ghp_",
        "gho_",
        "ghs_",
        "ghu_",
        "github_pat_",
        "glpat-",
        "glrt-",
        "xoxb-",
        "xoxp-",
        "sk-",
        "sk_live_",
        "hf_",
        "hvs.",
        "AKIA",
        "AIza",
        "eyJ",
    ];
    const MIN_BYTES: usize = 20;
    if run.len() < MIN_BYTES {
        return false;
    }
    let is_random = |part: &str| {
        let has = |test: fn(&u8) -> bool| part.as_bytes().iter().filter(|&byte| test(byte)).count();
        // A name in camel case has few capitals.
        part.len() >= MIN_BYTES
            && has(u8::is_ascii_digit) > 0
            && has(u8::is_ascii_lowercase) > 0
            && has(u8::is_ascii_uppercase) * 4 >= part.len()
    };
    let has_prefix = PREFIXES.iter().any(|prefix| run.starts_with(prefix));
    (has_prefix && run.bytes().any(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase()))
        || run.split(['_', '-', '.']).any(is_random)
}
