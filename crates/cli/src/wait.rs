//! `deputy wait`

use std::io::{self, Write};
use std::time::{Duration, Instant};

use deputy_live::rollout::Rollout;
use deputy_live::wanted::Collection;
use deputy_live::{Live, Login};
use deputy_manifests::{CLUSTER, Problem};

use crate::arguments::Wait;
use crate::{CLEAN, DENIED, Outcome, written};

const INTERVAL: Duration = Duration::from_secs(1);

pub fn wait(Wait { timeout, context, kubeconfig }: &Wait) -> Outcome {
    let unusable = |message: String| vec![Problem { file: CLUSTER.into(), line: 0, message }];
    let login = Login { context: context.clone(), kubeconfig: kubeconfig.clone() };
    let mut live = Live::connect(&login, None).map_err(|problem| vec![problem])?;
    let (start, mut told) = (Instant::now(), Vec::new());
    loop {
        let rollout = Rollout::of(&live.list(&Collection::rollout(), &mut |_| {}));
        if let Some(gap) = live.gaps.pop() {
            return Err(unusable(gap));
        }
        if rollout.policies == 0 {
            return Err(unusable("it has none of Deputy's policies".into()));
        }
        if rollout.lagging.is_empty() {
            // Each API server hears of a webhook a moment after it is stored.
            std::thread::sleep(INTERVAL);
            let count = rollout.policies;
            let verdict = if count == 1 { "1 policy is".into() } else { format!("{count} policies are") };
            return Ok(written(writeln!(io::stdout(), "{verdict} in force."), CLEAN));
        }
        if start.elapsed() >= *timeout {
            return Ok(written(
                writeln!(io::stdout(), "The time ran out:\n  {}", rollout.lagging.join("\n  ")),
                DENIED,
            ));
        }
        if rollout.lagging.first() != told.first() {
            let _ = writeln!(io::stderr(), "{}", rollout.lagging[0]);
            told = rollout.lagging;
        }
        std::thread::sleep(INTERVAL);
    }
}
