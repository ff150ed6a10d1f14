//! The logging operator's flows. It writes their filters into Fluentd's shared configuration (GHSA-mjqf-28ph-426h).

use deputy_json::Type;

use crate::kind::{Kind, Operator};
use crate::leaves::SENT_SECRET;
use crate::lent::leaves::{FILE, SHARED_OBJECT};
use crate::lent::text::{PASTED_MAP, has_line_break};
use crate::shape::Shape::{self, Fields};
use crate::shape::{Concerns, judged};

const API: (&str, &str) = ("logging.banzaicloud.io", "v1beta1");

/// Patterns have braces of their own. A line break starts a directive, and `#{…}` runs Ruby.
static FILTER_TEXTS: Shape =
    judged(Concerns::COMMANDS, "script, where a text has a line break or `#{`", |reader, filter| {
        for (key, part) in filter.written_members() {
            let texts = part.descendants().filter(|inner| inner.type_of() == Type::String);
            for text in texts.filter(|_| !matches!(key, "record_transformer" | "record_modifier")) {
                reader.read_script_if(text, |text| has_line_break(text) || text.contains("#{"));
            }
        }
    });

/// With Ruby on, `${…}` in any of these is code.
static RECORDS: Shape = judged(Concerns::COMMANDS, crate::lent::text::UNLESS_PLAIN, |reader, filter| {
    for object in filter.descendants().filter(|inner| inner.type_of() == Type::Object) {
        reader.walk(&PASTED_MAP, object);
    }
});

static CLUSTER_OUTPUT: Shape =
    judged(Concerns::REFERENCES, SHARED_OBJECT, |reader, name| reader.read_shared(name, "ClusterOutput"));

static GROK_PATTERNS: Shape = Fields(&[
    ("valueFrom.secretKeyRef.name", &SENT_SECRET),
    ("mountFrom.secretKeyRef.name", &SENT_SECRET),
    ("value", &FILE),
]);

static FLOW: Shape = Fields(&[
    ("spec.filters[]", &FILTER_TEXTS),
    ("spec.filters[].record_transformer", &RECORDS),
    ("spec.filters[].record_modifier", &RECORDS),
    ("spec.filters[].parser.parse.custom_pattern_path", &GROK_PATTERNS),
    ("spec.filters[].parser.parse.patterns[].custom_pattern_path", &GROK_PATTERNS),
    ("spec.filters[].parser.parsers[].custom_pattern_path", &GROK_PATTERNS),
    ("spec.filters[].parser.parsers[].patterns[].custom_pattern_path", &GROK_PATTERNS),
    ("spec.globalOutputRefs[]", &CLUSTER_OUTPUT),
]);

pub static OPERATOR: Operator = Operator::new(
    "Logging operator",
    &[&Kind::without_pods(API, "Flow", "flows", &FLOW), &Kind::without_pods(API, "ClusterFlow", "clusterflows", &FLOW)],
);
