//! A rule or a waiver, as far as the tiers differ in it.

use deputy_core::PolicyId;
use deputy_json::{Json, Mismatch};
use serde::Deserialize;

use crate::tree::{Object, Text, Value};

type Texts<'a> = Option<Vec<Text<'a>>>;

/// The policy that takes the rule checks its other keys.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Rule<'a> {
    pub kinds: Texts<'a>,
    pub names: Texts<'a>,
    pub users: Texts<'a>,
    pub groups: Texts<'a>,
    pub if_requester_may: Option<&'a str>,
    pub images: Texts<'a>,
    pub secrets: Texts<'a>,
    pub command: Texts<'a>,
    pub args: Texts<'a>,
    pub script: bool,
    /// Only a waiver has these.
    pub policies: Option<Vec<PolicyId>>,
}

impl<'a> Rule<'a> {
    /// A bare pattern is a rule with nothing else.
    pub fn read(written: Json<'a>, policy: Option<PolicyId>) -> Result<Self, Mismatch> {
        match written.as_str() {
            Some(image) if policy == Some(PolicyId::ImageAllowlist) => {
                Ok(Self { images: Some(vec![image.into()]), ..Self::default() })
            }
            Some(_) => Ok(Self::default()),
            None => written.read(),
        }
    }

    pub fn is_for_certain_authors(&self) -> bool {
        self.users.is_some() || self.groups.is_some() || self.if_requester_may.is_some()
    }

    /// `written` is the rule that it was read from.
    pub fn write_over(self, written: Json<'a>) -> Value<'a> {
        if written.as_str().is_some() {
            let image = self.images.and_then(|images| images.into_iter().next());
            return image.map_or(Value::Written(written), Value::Text);
        }
        let mut rule = Object::of(written);
        for (key, texts) in [
            ("kinds", self.kinds),
            ("names", self.names),
            ("users", self.users),
            ("groups", self.groups),
            ("images", self.images),
            ("secrets", self.secrets),
            ("command", self.command),
            ("args", self.args),
        ] {
            match texts {
                Some(texts) => rule.set(key, Value::texts(texts)),
                None => drop(rule.remove(key)),
            }
        }
        if self.if_requester_may.is_none() {
            rule.remove("ifRequesterMay");
        }
        if !self.script {
            rule.remove("script");
        }
        Value::Object(rule)
    }
}
