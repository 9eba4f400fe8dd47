fn main() {
    // These folders are compiled in, and Cargo cannot see that by itself.
    println!("cargo::rerun-if-changed=labs");
    println!("cargo::rerun-if-changed=solutions");
}
