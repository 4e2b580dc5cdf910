//! Runs shape-gen, so that the tables are never committed.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let folder = std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    shape_gen::write_tables(folder.as_ref())
}
