/// How an operator marks what it fills in after admission.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Placeholders {
    #[default]
    None,
    /// `{{…}}`
    Braces,
    /// `$(params.x)`
    Dollars,
}

/// Stands for a `{{…}}` in a patch, which wouldn't parse with the braces. Unicode keeps it out of users' text.
pub const STAND_IN: char = '\u{fdd0}';

impl Placeholders {
    pub fn are_in(self, text: &str) -> bool {
        match self {
            Self::None => false,
            Self::Braces => text.contains("{{") || text.contains(STAND_IN),
            Self::Dollars => text.contains("$("),
        }
    }

    /// In a command, `$(NAME)` is the kubelet's; the operator's names have a dot or an index.
    pub(crate) fn are_in_word(self, text: &str) -> bool {
        let is_operators = |after: &str| after.split(')').next().is_some_and(|name| name.contains(['.', '[']));
        if self == Self::Dollars { text.split("$(").skip(1).any(is_operators) } else { self.are_in(text) }
    }
}
