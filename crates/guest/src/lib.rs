//! Serves a module to Kubewarden over waPC. All that touches the SDK is here, so that nothing native links it.

#[cfg(target_os = "wasi")]
mod host;
#[cfg(target_os = "wasi")]
mod protocol;

use deputy_core::Module;

/// Registers the waPC functions. A module's `main` calls this, and the host calls `main` in each new instance.
pub fn serve(module: Module) {
    #[cfg(target_os = "wasi")]
    protocol::register(module);
    #[cfg(not(target_os = "wasi"))]
    eprintln!("{} is a Kubewarden module. Build it with `make modules`.", module.name());
}
