//! The memory cap of every target. libFuzzer's own needs a sanitizer, which stable Rust lacks.

use std::alloc::System;

/// What a module may take for a request of 2 MiB. An allocation past it aborts, which is a finding.
#[global_allocator]
static ALLOCATOR: cap::Cap<System> = cap::Cap::new(System, 64 << 20);

pub use deputy_properties as properties;
