//! When a waiver ends.

use serde::Deserialize;
use web_time::{SystemTime, UNIX_EPOCH};

/// A host without a clock says 1970, and no waiver would ever end.
const EARLIEST_TRUE_TIME: i64 = 1_500_000_000;

/// A date, for its end in UTC, or an RFC 3339 time.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(with = "Written"))]
#[serde(try_from = "String")]
pub struct Deadline {
    pub written: String,
    unix_seconds: i64,
}

#[cfg(feature = "schema")]
#[derive(schemars::JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct Written(#[schemars(regex(pattern = DATE_OR_TIME))] String);

/// Helm checks values by this alone, and a day that doesn't exist would stop policy-server.
#[cfg(feature = "schema")]
const DATE_OR_TIME: &str = concat!(
    "^([0-9]{4}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)",
    "|[0-9]{2}(0[48]|[2468][048]|[13579][26])-02-29)",
    "([Tt ]([01][0-9]|2[0-3]):[0-5][0-9]:([0-5][0-9]|60)([.][0-9]+)?([Zz]|[-+]([01][0-9]|2[0-3]):[0-5][0-9]))?$"
);

impl TryFrom<String> for Deadline {
    type Error = &'static str;

    fn try_from(written: String) -> Result<Self, &'static str> {
        let is_date = written.len() == "2027-01-31".len();
        let time = [written.as_str(), if is_date { "T00:00:00Z" } else { "" }].concat();
        let time = chrono::DateTime::parse_from_rfc3339(&time)
            .map_err(|_| "write a date that exists, such as 2027-01-31, or a time such as 2027-01-31T18:00:00Z")?;
        Ok(Self { written, unix_seconds: time.timestamp() + if is_date { 24 * 60 * 60 } else { 0 } })
    }
}

impl Deadline {
    /// Zero or less once it has passed, or if the time can't be told.
    pub fn seconds_left(&self) -> i64 {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs().cast_signed());
        if now < EARLIEST_TRUE_TIME { 0 } else { self.unix_seconds - now }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_lasts_to_its_end_in_utc() {
        let end = |text: &str| Deadline::try_from(text.to_owned()).map(|deadline| deadline.unix_seconds);
        assert_eq!(end("2027-01-31"), Ok(1_801_440_000));
        assert_eq!(end("2027-02-01T01:00:00+01:00"), Ok(1_801_440_000));
        assert!(["2027-02-30", "2027-1-31", "2027-01-31T18:00:00", "soon", ""].iter().all(|text| end(text).is_err()));
    }
}
