//! Kubernetes label selectors, and exact answers on whether two can select the same object.

use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::order::sort;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Operator {
    In,
    NotIn,
    Exists,
    DoesNotExist,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Requirement {
    pub key: String,
    pub operator: Operator,
    #[serde(default)]
    pub values: Vec<String>,
}

impl Requirement {
    pub fn equals(key: &str, value: &str) -> Self {
        Self { key: key.into(), operator: Operator::In, values: vec![value.into()] }
    }

    /// `values` are sorted inside a `Selector`.
    pub fn admits(&self, value: Option<&str>) -> bool {
        let is_listed = || value.is_some_and(|value| self.values.binary_search_by(|v| v.as_str().cmp(value)).is_ok());
        match self.operator {
            Operator::In => is_listed(),
            Operator::NotIn => !is_listed(),
            Operator::Exists => value.is_some(),
            Operator::DoesNotExist => value.is_none(),
        }
    }

    fn negated(&self) -> Self {
        let operator = match self.operator {
            Operator::In => Operator::NotIn,
            Operator::NotIn => Operator::In,
            Operator::Exists => Operator::DoesNotExist,
            Operator::DoesNotExist => Operator::Exists,
        };
        Self { operator, ..self.clone() }
    }
}

/// A Kubernetes label selector.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct LabelSelector {
    #[serde(default)]
    #[cfg_attr(feature = "schema", schemars(with = "std::collections::BTreeMap<String, String>", extend("default" = {})))]
    match_labels: Labels,
    #[serde(default)]
    match_expressions: Vec<Requirement>,
}

/// Read straight into requirements, since a map type would add 4 KB to a module.
#[derive(Default)]
struct Labels(Vec<Requirement>);

impl<'de> Deserialize<'de> for Labels {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Labels {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut labels: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = labels.next_entry::<String, String>()? {
            self.0.push(Requirement::equals(&key, &value));
        }
        Ok(self)
    }
}

/// A label selector: requirements that must all hold. With none, it selects everything.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "LabelSelector")]
pub struct Selector(Vec<Requirement>);

/// The most requirements that a selector may have. It bounds the cost of comparing two.
const MAX_REQUIREMENTS: usize = 100;

impl TryFrom<LabelSelector> for Selector {
    type Error = String;

    fn try_from(written: LabelSelector) -> Result<Self, String> {
        let mut requirements = written.match_expressions;
        let takes_values = |requirement: &Requirement| matches!(requirement.operator, Operator::In | Operator::NotIn);
        if requirements.iter().any(|requirement| takes_values(requirement) == requirement.values.is_empty()) {
            return Err("In and NotIn need values, and Exists and DoesNotExist take none".into());
        }
        requirements.extend(written.match_labels.0);
        if requirements.len() > MAX_REQUIREMENTS {
            return Err(format!("more than the limit of {MAX_REQUIREMENTS} labels and expressions"));
        }
        Ok(Self::new(requirements))
    }
}

impl Selector {
    /// It keeps one requirement for each key and operator, so that comparing two selectors takes linear time.
    pub fn new(requirements: Vec<Requirement>) -> Self {
        let mut joined: Vec<Requirement> = Vec::new();
        for mut requirement in requirements {
            match joined.iter_mut().find(|one| one.key == requirement.key && one.operator == requirement.operator) {
                Some(one) if one.operator == Operator::In => {
                    requirement.values.retain(|value| one.admits(Some(value)));
                    sort(&mut requirement.values);
                    *one = requirement;
                }
                Some(one) => one.values.append(&mut requirement.values),
                None => {
                    sort(&mut requirement.values);
                    joined.push(requirement);
                }
            }
        }
        joined.iter_mut().for_each(|requirement| sort(&mut requirement.values));
        Self(joined)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn requirements(&self) -> &[Requirement] {
        &self.0
    }

    pub fn matches<'v>(&self, label: impl Fn(&str) -> Option<&'v str>) -> bool {
        self.0.iter().all(|requirement| requirement.admits(label(&requirement.key)))
    }

    /// Whether some set of labels matches both.
    pub fn overlaps(&self, other: &Self) -> bool {
        let both = self.0.iter().chain(&other.0);
        both.clone().all(|one| can_all_hold(both.clone().filter(|requirement| requirement.key == one.key)))
    }

    /// Whether every set of labels that matches this selector matches `other`.
    pub fn is_within(&self, other: &Self) -> bool {
        let implies = |wanted: &Requirement| {
            let broken = wanted.negated();
            !can_all_hold(self.0.iter().filter(|own| own.key == wanted.key).chain([&broken]))
        };
        other.0.iter().all(implies) || !self.overlaps(self)
    }

    /// The only values that label `key` can have, if the selector confines it to a list.
    pub fn values_of<'s>(&'s self, key: &'s str) -> Option<Vec<&'s str>> {
        candidates(self.0.iter().filter(move |requirement| requirement.key == key)).map(Iterator::collect)
    }
}

/// The values that meet all of these requirements on one key, if an `In` makes them a finite list.
fn candidates<'r>(on_key: impl Iterator<Item = &'r Requirement> + Clone) -> Option<impl Iterator<Item = &'r str>> {
    let on_key: Vec<_> = on_key.collect();
    let lists = on_key.iter().filter(|requirement| requirement.operator == Operator::In);
    let shortest = lists.min_by_key(|requirement| requirement.values.len())?.values.iter();
    Some(shortest.map(String::as_str).filter(move |value| on_key.iter().all(|one| one.admits(Some(value)))))
}

fn can_all_hold<'r>(on_key: impl Iterator<Item = &'r Requirement> + Clone) -> bool {
    let uses = |operator| on_key.clone().any(|requirement| requirement.operator == operator);
    match candidates(on_key.clone()) {
        Some(_) if uses(Operator::DoesNotExist) => false,
        Some(mut values) => values.next().is_some(),
        // No list confines it, so a value that no NotIn names will do.
        None => !(uses(Operator::Exists) && uses(Operator::DoesNotExist)),
    }
}
