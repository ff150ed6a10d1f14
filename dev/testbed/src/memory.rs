//! How much memory one request takes inside a module. waPC's host doesn't tell, so this is a bare one.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use serde_json::Value;
use wasmtime_provider::wasmtime::{self, Caller, Engine, Extern, Linker, Memory, Module, Store};

use crate::host::metadata_of;
use crate::mock::MockCluster;

const OPERATION: &[u8] = b"validate";

pub struct MemoryGauge {
    module: Module,
    metadata: Arc<Value>,
}

/// What the module will ask for next: the request, and then the answer to its last look-up.
type Pending<'c> = Caller<'c, Vec<u8>>;

fn memory_of(caller: &mut Pending) -> wasmtime::Result<Memory> {
    let Some(Extern::Memory(memory)) = caller.get_export("memory") else { wasmtime::bail!("no memory") };
    Ok(memory)
}

fn hand_over(mut caller: Pending, address: u32) -> wasmtime::Result<()> {
    let bytes = std::mem::take(caller.data_mut());
    Ok(memory_of(&mut caller)?.write(&mut caller, address as usize, &bytes)?)
}

impl MemoryGauge {
    pub fn load(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path)?;
        let module = Module::new(&Engine::default(), &bytes).map_err(|error| anyhow!("{error:#}"))?;
        Ok(Self { module, metadata: Arc::new(metadata_of(&bytes)?) })
    }

    /// The size of the linear memory after `validate`, which never shrinks, in an empty cluster.
    pub fn bytes_after(&self, payload: &[u8]) -> Result<usize> {
        self.bytes_in(payload, &Arc::default())
    }

    pub fn bytes_in(&self, payload: &[u8], cluster: &Arc<MockCluster>) -> Result<usize> {
        self.measure(payload, Arc::clone(cluster)).map_err(|error| anyhow!("{error:#}"))
    }

    fn measure(&self, payload: &[u8], cluster: Arc<MockCluster>) -> wasmtime::Result<usize> {
        let (mut store, metadata) = (Store::new(self.module.engine(), payload.to_vec()), Arc::clone(&self.metadata));
        let mut linker = Linker::new(self.module.engine());
        linker.func_wrap("wapc", "__guest_request", |mut caller: Pending, operation: u32, payload: u32| {
            memory_of(&mut caller)?.write(&mut caller, operation as usize, OPERATION)?;
            hand_over(caller, payload)
        })?;
        linker.func_wrap(
            "wapc",
            "__host_call",
            move |mut caller: Pending, _: u32, _: u32, a: u32, a_len: u32, o: u32, o_len: u32, q: u32, q_len: u32| {
                let memory = memory_of(&mut caller)?.data(&caller);
                let [area, operation, query] = [(a, a_len), (o, o_len), (q, q_len)]
                    .map(|(start, length)| String::from_utf8_lossy(&memory[start as usize..][..length as usize]));
                let answer = cluster.serve(&metadata, &area, &operation, query.as_bytes());
                let is_answered = u32::from(answer.is_ok());
                *caller.data_mut() = answer.unwrap_or_else(String::into_bytes);
                wasmtime::Result::Ok(is_answered)
            },
        )?;
        for name in ["__host_response", "__host_error"] {
            linker.func_wrap("wapc", name, hand_over)?;
            linker.func_wrap("wapc", &format!("{name}_len"), |caller: Pending| caller.data().len() as u32)?;
        }
        linker.define_unknown_imports_as_default_values(&mut store, &self.module)?;
        let instance = linker.instantiate(&mut store, &self.module)?;
        instance.get_typed_func::<(), ()>(&mut store, "_start")?.call(&mut store, ())?;
        let call = instance.get_typed_func::<(u32, u32), u32>(&mut store, "__guest_call")?;
        wasmtime::ensure!(call.call(&mut store, (OPERATION.len() as u32, payload.len() as u32))? == 1, "a guest error");
        Ok(instance.get_memory(&mut store, "memory").map_or(0, |memory| memory.data_size(&store)))
    }
}
