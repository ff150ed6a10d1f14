//! How much memory one request takes inside a module. waPC's host doesn't tell, so this is a bare one.

use std::path::Path;

use anyhow::{Result, anyhow};
use wasmtime_provider::wasmtime::{self, Caller, Engine, Extern, Linker, Module, Store};

const OPERATION: &[u8] = b"validate";

pub struct MemoryGauge {
    module: Module,
}

impl MemoryGauge {
    pub fn load(path: &Path) -> Result<Self> {
        Ok(Self { module: Module::from_file(&Engine::default(), path).map_err(|error| anyhow!("{error:#}"))? })
    }

    /// The size of the linear memory after `validate`, which never shrinks. Every look-up fails.
    pub fn bytes_after(&self, payload: &[u8]) -> Result<usize> {
        self.measure(payload).map_err(|error| anyhow!("{error:#}"))
    }

    fn measure(&self, payload: &[u8]) -> wasmtime::Result<usize> {
        let mut store = Store::new(self.module.engine(), payload.to_vec());
        let mut linker = Linker::new(self.module.engine());
        linker.func_wrap(
            "wapc",
            "__guest_request",
            |mut caller: Caller<Vec<u8>>, operation: u32, payload: u32| -> wasmtime::Result<()> {
                let Some(Extern::Memory(memory)) = caller.get_export("memory") else { wasmtime::bail!("no memory") };
                let bytes = std::mem::take(caller.data_mut());
                memory.write(&mut caller, operation as usize, OPERATION)?;
                Ok(memory.write(&mut caller, payload as usize, &bytes)?)
            },
        )?;
        linker.define_unknown_imports_as_default_values(&mut store, &self.module)?;
        let instance = linker.instantiate(&mut store, &self.module)?;
        instance.get_typed_func::<(), ()>(&mut store, "_start")?.call(&mut store, ())?;
        let call = instance.get_typed_func::<(u32, u32), u32>(&mut store, "__guest_call")?;
        wasmtime::ensure!(call.call(&mut store, (OPERATION.len() as u32, payload.len() as u32))? == 1, "a guest error");
        Ok(instance.get_memory(&mut store, "memory").map_or(0, |memory| memory.data_size(&store)))
    }
}
