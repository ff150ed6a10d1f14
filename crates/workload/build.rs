//! Lists the packs in `operators/`, so that a new one needs only its folder.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let packs = Path::new("../../operators").canonicalize()?;
    let mut names = Vec::new();
    for entry in fs::read_dir(&packs)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if packs.join(&name).join("kinds.rs").exists() {
            names.push(name);
        }
    }
    // A kind is found by a search from the start, and most requests are for Kubernetes' own.
    names.sort_by_key(|name| (name != "kubernetes", name.clone()));

    let mut modules = String::new();
    let mut operators = String::new();
    for name in &names {
        let module = name.replace('-', "_");
        writeln!(modules, "#[path = {:?}]\npub mod {module};", packs.join(name).join("kinds.rs"))?;
        write!(operators, "&{module}::OPERATOR, ")?;
    }
    let lists = format!("pub static ALL: &[&Operator] = &[{operators}];\n");
    fs::write(Path::new(&env::var("OUT_DIR")?).join("operators.rs"), modules + &lists)?;
    println!("cargo::rerun-if-changed={}", packs.display());
    Ok(())
}
