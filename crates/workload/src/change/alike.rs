//! Whether two values say the same, once an operator has read one into its Go types and written it back.

use deputy_json::{Json, Type};

use super::effort::Effort;

/// A typed write leaves these out while they are `false` or 0, which is their default.
const ZERO_BY_DEFAULT: [&str; 10] = [
    "readOnly",
    "stdin",
    "stdinOnce",
    "tty",
    "optional",
    "hostNetwork",
    "hostPID",
    "hostIPC",
    "clusterScope",
    "initialDelaySeconds",
];

pub(super) type Pair<'a> = (Option<Json<'a>>, Option<Json<'a>>);

/// Whether two objects say the same but for the members named.
pub fn are_alike_apart_from<'a>(old: Json<'a>, new: Json<'a>, ignored: &[&str]) -> bool {
    let (members, effort) = (paired_members((Some(old), Some(new))), &mut Effort::default());
    members.into_iter().all(|(key, pair)| ignored.contains(&key) || are_alike(key, pair, false, effort))
}

/// `{}`, `[]`, `""`, `null` and an absent key are the same, except in a patch.
pub(super) fn are_alike(key: &str, pair: Pair, is_quantity: bool, effort: &mut Effort) -> bool {
    match type_of(pair) {
        _ if effort.skips(pair) => true,
        _ if !effort.affords(pair) => false,
        _ if key == "patch" => are_same_patch(pair),
        Some(Type::Object) => {
            let holds_quantities = matches!(key, "limits" | "requests");
            paired_members(pair).into_iter().all(|(key, pair)| are_alike(key, pair, holds_quantities, effort))
        }
        Some(Type::List) => {
            let (old, new) = (items(pair.0), items(pair.1));
            old.len() == new.len()
                && old.into_iter().zip(new).all(|(old, new)| are_alike("", (Some(old), Some(new)), false, effort))
        }
        _ => are_same_scalar(key, pair, is_quantity),
    }
}

pub(super) fn are_same_patch((old, new): Pair) -> bool {
    let text = |patch: Option<Json>| patch.filter(|patch| !is_empty(*patch)).map(|patch| patch.to_string());
    text(old) == text(new)
}

fn is_empty(value: Json) -> bool {
    match value.type_of() {
        Type::Object | Type::List => value.descendants().nth(1).is_none(),
        _ => value.is_null() || value.as_str() == Some(""),
    }
}

/// The type of both, where one that is empty goes with any.
pub(super) fn type_of((old, new): Pair) -> Option<Type> {
    let [old, new] = [old, new].map(|value| value.filter(|value| !is_empty(*value)).map(Json::type_of));
    if old.is_some() && new.is_some() && old != new { None } else { old.or(new) }
}

pub(super) fn are_same_scalar(key: &str, (old, new): Pair, is_quantity: bool) -> bool {
    let [old, new] = [old, new].map(|value| {
        let text = value.filter(|value| !is_empty(*value)).map_or(Some(""), Json::scalar)?;
        Some(if matches!(text, "false" | "0") && ZERO_BY_DEFAULT.contains(&key) { "" } else { text })
    });
    let Some((old, new)) = old.zip(new) else { return false };
    old == new || ((is_quantity || key == "sizeLimit") && quantity(old).is_some_and(|old| Some(old) == quantity(new)))
}

/// In thousandths. A typed write turns 0.5 into `500m`, and `1024Mi` into `1Gi`.
fn quantity(text: &str) -> Option<u64> {
    let (number, unit) =
        text.split_at_checked(text.bytes().position(|byte| byte.is_ascii_alphabetic()).unwrap_or(text.len()))?;
    let power = |letter: u8| b"KMGT".iter().position(|own| *own == letter.to_ascii_uppercase()).map(|at| at as u32 + 1);
    let factor = match *unit.as_bytes() {
        [b'm'] => 1,
        [] => 1000,
        [letter] => 1000u64.pow(power(letter)? + 1),
        [letter, b'i'] => 1000 * 1024u64.pow(power(letter)?),
        _ => return None,
    };
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits: u64 = [whole, fraction].concat().parse().ok()?;
    Some(digits.checked_mul(factor)?.div_ceil(10u64.checked_pow(fraction.len() as u32)?))
}

#[inline(never)]
pub(super) fn items(list: Option<Json>) -> Vec<Json> {
    list.map_or(Vec::new(), |list| list.items().collect())
}

/// Each key of either object, with its value in both.
#[inline(never)]
pub(super) fn paired_members<'a>((old, new): Pair<'a>) -> Vec<(&'a str, Pair<'a>)> {
    let [old, new] = [old, new].map(|object| object.map_or(Vec::new(), Json::members));
    let (mut pairs, mut new) = (Vec::with_capacity(old.len()), new.into_iter().peekable());
    for (key, value) in old {
        while let Some((added, value)) = new.next_if(|(other, _)| *other < key) {
            pairs.push((added, (None, Some(value))));
        }
        pairs.push((key, (Some(value), new.next_if(|(other, _)| *other == key).map(|(_, value)| value))));
    }
    pairs.extend(new.map(|(added, value)| (added, (None, Some(value)))));
    pairs
}
