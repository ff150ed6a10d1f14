//! What an UPDATE changes, and whom that reaches. Every change counts unless it is listed as harmless.

mod alike;
mod diff;
mod effort;
mod harmless;
mod impact;
mod metadata;
mod pairing;
mod spans;

pub use alike::are_alike_apart_from;
pub use diff::Changes;
pub use impact::Impact;
pub use spans::Spans;
