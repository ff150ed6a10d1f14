//! The variables in patterns. What is put in their place is text, never a pattern.

use std::borrow::Cow;

/// The namespace that a resource runs in.
pub const NAMESPACE: &str = "${namespace}";
/// The resource's own name.
pub const NAME: &str = "${name}";

pub fn is_in(pattern: &str) -> bool {
    pattern.bytes().any(|byte| byte == b'$')
}

/// `None` if the pattern has the variable, and the value is empty or would widen it.
pub fn fill<'p>(pattern: &'p str, variable: &str, value: &str) -> Option<Cow<'p, str>> {
    if !(is_in(pattern) && pattern.contains(variable)) {
        return Some(pattern.into());
    }
    let is_text = (1..=253).contains(&value.len()) && !value.bytes().any(|byte| matches!(byte, b'*' | b'/' | b'$'));
    is_text.then(|| pattern.replace(variable, value).into())
}

/// For a pattern that takes no other variable.
pub fn check_only_namespace(pattern: &str) -> Result<(), String> {
    if is_in(pattern) && pattern.replace(NAMESPACE, "").contains("${") {
        return Err(format!("its only variable is {NAMESPACE}"));
    }
    Ok(())
}
