//! What a policy looks up, and when. The chart and `learn` grant that, and no more.

use deputy_workload::Kind;

use crate::cluster::Lookup;

pub struct Need {
    pub lookup: &'static Lookup,
    /// Only while it judges one of these. Empty for any kind.
    pub kinds: &'static [&'static Kind],
    pub when: Option<When>,
}

/// A condition on a policy's settings. In a path, `[]` is any item.
#[derive(Clone, Copy)]
pub enum When {
    Has(&'static str),
    Is(&'static str, &'static str),
    IsNot(&'static str, &'static str),
}

impl Need {
    pub const fn of(lookup: &'static Lookup) -> Self {
        Self { lookup, kinds: &[], when: None }
    }

    pub const fn judging(self, kinds: &'static [&'static Kind]) -> Self {
        Self { kinds, ..self }
    }

    pub const fn when(self, condition: When) -> Self {
        Self { when: Some(condition), ..self }
    }
}

impl std::ops::Deref for Need {
    type Target = Lookup;

    fn deref(&self) -> &Lookup {
        self.lookup
    }
}

/// Under any of these, a policy asks the API server's authorizer.
pub const ASKS_AUTHORIZER: &[When] = &[When::Has("exempt.permission"), When::Has("allow[].ifRequesterMay")];
