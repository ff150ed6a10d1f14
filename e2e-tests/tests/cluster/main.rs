//! The command and the chart on a real API server. The tests that are named `on_policy_server_…` need that too.

mod audit;
mod guide;
mod live;
mod outage;
mod presets;
mod release;
mod rig;
mod steps;
mod tenants;
