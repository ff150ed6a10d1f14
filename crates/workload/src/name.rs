//! What can be the name of a Secret or a ServiceAccount.

const MAX_NAME_BYTES: usize = 253;

/// A DNS subdomain, alone or as `namespace/name`.
pub fn can_be_name(text: &str) -> bool {
    let is_letter = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    let is_name = |name: &str| {
        name.len() <= MAX_NAME_BYTES
            && name.bytes().next().is_some_and(is_letter)
            && name.bytes().all(|byte| is_letter(byte) || matches!(byte, b'-' | b'.'))
    };
    match text.split_once('/') {
        Some((namespace, name)) => is_name(namespace) && is_name(name),
        None => is_name(text),
    }
}

/// A DNS label.
pub fn can_be_namespace(text: &str) -> bool {
    text.len() <= 63 && can_be_name(text) && !text.contains(['/', '.'])
}
