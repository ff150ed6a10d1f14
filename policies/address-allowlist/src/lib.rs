//! Every address that an operator would connect to must match an `allow` pattern and no `deny` pattern.

mod settings;
mod violations;

use deputy_core::scope::Scope;
use deputy_core::{Descriptor, Judges, Policy, PolicyId, Report, Resource, Subject, Violation, alternatives};
use deputy_patterns::{Address, AddressPattern, address};
use deputy_workload::{Concerns, ContainerSet, Field, first_placeholder};

use settings::Entry;
pub use settings::Settings;

/// Each is held against each pattern.
const MAX_ADDRESSES: usize = 2_000;

pub static POLICY: Descriptor = Descriptor {
    id: PolicyId::AddressAllowlist,
    summary: "Allows a resource to send its operator only to listed addresses",
    judges: Judges::Carrying(Concerns::ADDRESSES),
    reads: &[],
    strictest: Some(r#"{"allow": []}"#),
    reads_labels_of: &[],
    watches_controllers: false,
    load: deputy_core::load::<Settings>,
    #[cfg(feature = "schema")]
    schema: <Settings as schemars::JsonSchema>::json_schema,
};

impl Policy for Settings {
    fn concerns(&self, _: &Resource) -> Option<Concerns> {
        Some(Concerns::ADDRESSES)
    }

    fn check<'a>(&self, subject: Subject<'a>, report: &mut Report<'a>) {
        let allowed = Entry::patterns_for(&self.allow, subject);
        let mut count = 0;
        for field in &subject.workload.lent.addresses {
            for text in address::split_list(field.text) {
                count += 1;
                if count > MAX_ADDRESSES {
                    return report.add(violations::too_many(MAX_ADDRESSES).beside(ContainerSet::All));
                }
                if let Some(violation) = self.check_address(subject, &allowed, Field { text, ..*field }) {
                    report.add(violation.beside(ContainerSet::All));
                }
            }
        }
    }

    fn alternatives(&self, subject: Subject, address: &str) -> Option<String> {
        alternatives::among(&mut Entry::shown_to(&self.allow, subject).map(AddressPattern::as_str), address, subject)
    }

    fn scopes(&self) -> Vec<Scope<'_>> {
        Entry::scopes(&self.allow)
    }
}

impl Settings {
    fn check_address<'a>(
        &self,
        subject: Subject<'a>,
        allowed: &[&AddressPattern],
        field: Field<'a>,
    ) -> Option<Violation<'a>> {
        let namespace = subject.workload.namespace;
        let (address, is_path_known) = match first_placeholder(field.text) {
            None => match Address::parse(field.text) {
                Ok(address) => (address, true),
                Err(cause) => return Some(violations::invalid(field, cause)),
            },
            Some(position) => match origin_before(field.text, position) {
                Some(origin) => (origin, false),
                None => return Violation::of_template("address", field),
            },
        };
        if let Some(pattern) = self.deny.iter().find(|pattern| pattern.denies_in(&address, namespace)) {
            return Some(violations::denied(field, &address, pattern));
        }
        if !is_path_known && self.deny.iter().any(|pattern| !pattern.takes_any_path()) {
            return Violation::of_template("address", field);
        }
        let mut matching = allowed.iter().filter(|pattern| pattern.allows_in(&address, namespace));
        if matching.any(|pattern| is_path_known || pattern.takes_any_path()) {
            return None;
        }
        Some(violations::not_allowed(subject, field, &address, is_path_known))
    }
}

/// The scheme, host and port of a URL, if its first placeholder comes after them.
fn origin_before(url: &str, placeholder: usize) -> Option<Address> {
    let start = url.get(..placeholder)?;
    let host_start = start.find("://")? + "://".len();
    let host_length = start.get(host_start..)?.find('/')?;
    Address::parse(start.get(..host_start + host_length)?).ok()
}
