//! A referenced template may hold any Secret that a rule keeps to certain images. So what a resource adds to that
//! template's Pods must suit every such rule.

use deputy_core::{Report, Subject, Violation};
use deputy_workload::{ImageRules, Intrusion};

use crate::Settings;

pub fn check<'a: 'r, 'r>(
    settings: &'r Settings,
    subject: Subject<'a>,
    images: &mut ImageRules<'_, 'a, 'r>,
    report: &mut Report<'a>,
) {
    let intrusions = subject.workload.intrusions();
    if intrusions.is_empty() {
        return;
    }
    let mut lists = Vec::new();
    for rule in settings.allow.iter() {
        if let Some(list) = &rule.images
            && rule.scope().may_cover_referenced(subject)
        {
            lists.push(list);
        }
    }

    let namespace = subject.workload.namespace;
    for intrusion in intrusions {
        if report.is_full() {
            break;
        }
        let (at, what, is_trusted) = match intrusion {
            Intrusion::Image(image) => {
                (image.at, "this image", lists.iter().all(|list| list.allows_in(image.text, namespace)))
            }
            Intrusion::Mount(at, Some(container)) => {
                (at, "this mount", lists.iter().all(|list| images.allow_own(list, container)))
            }
            Intrusion::Mount(at, None) => (at, "this mount", lists.is_empty()),
            Intrusion::Sharing(at) => (at, "sharing processes", lists.is_empty()),
        };
        if !is_trusted {
            let cause = "a referenced template may hold a Secret that is kept to other images";
            report.add(Violation::unresolved(at, &format!("what {what} gives access to"), cause));
        }
    }
}
