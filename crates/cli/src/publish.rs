//! `deputy audit --publish`: keeps the reports in the cluster. It is the command's only write.

use deputy_audit::Audit;
use deputy_live::{Live, Login};
use deputy_manifests::Problem;
use deputy_reports::{MAX_REPORTS, PolicyReport, ReportKind};

pub struct Publisher {
    live: Live,
    kind: ReportKind,
    /// As the last run left them.
    pub earlier: Vec<PolicyReport>,
}

impl Publisher {
    /// It first marks the reports as failed, so that a run which is killed doesn't leave them looking clean.
    pub fn start(login: &Login, kind: ReportKind) -> Result<Self, Problem> {
        let mut publisher = Self { live: Live::connect(login, None)?, kind, earlier: Vec::new() };
        while publisher.earlier.len() < MAX_REPORTS
            && let Some(report) = publisher.live.get(&kind.path_of(publisher.earlier.len()))?
        {
            publisher.earlier.push(report);
        }
        publisher.fail("An audit has started and not ended. The paths are those of the one before it")?;
        Ok(publisher)
    }

    pub fn fail(&self, message: &str) -> Result<(), Problem> {
        self.live.apply(&self.kind.path_of(0), &PolicyReport::failed(self.earlier.first(), self.kind, message))
    }

    /// The first report says that the run has ended, so it is written last.
    pub fn finish(&self, audit: &Audit) -> Result<(), Problem> {
        let reports = PolicyReport::all_of(audit, self.kind);
        for number in (reports.len()..self.earlier.len()).rev() {
            self.live.delete(&self.kind.path_of(number))?;
        }
        for (number, report) in reports.iter().enumerate().skip(1).chain(reports.iter().enumerate().take(1)) {
            self.live.apply(&self.kind.path_of(number), report)?;
        }
        Ok(())
    }
}
