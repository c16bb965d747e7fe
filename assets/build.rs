//! Lists the files in this package's folders, so that adding one needs no code.

use std::{env, fmt::Write, fs, io, path::Path};

const FOLDERS: [&str; 4] = ["aircraft", "maps", "missions", "models"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut list = String::from("&[");
    println!("cargo::rerun-if-changed=.");
    for folder in FOLDERS.into_iter().filter(|folder| Path::new(folder).is_dir()) {
        let mut names: Vec<_> = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<_>>()?;
        names.sort();
        for name in names {
            let name = format!("{folder}/{}", name.display());
            writeln!(list, r#"({name:?}, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", {name:?}))),"#)?;
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("files.rs"), list + "]")?)
}
