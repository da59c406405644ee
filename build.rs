//! `include_dir!` notices a changed recipe, but not a new one.

fn main() {
    println!("cargo::rerun-if-changed=recipes");
    println!("cargo::rerun-if-changed=starter");
    println!("cargo::rerun-if-changed=bindings/godot-addon");
}
