//! Reads a configuration: what it declares, what refers to what, and whether it is safe to run.

mod allow_list;
mod backend;
mod calls;
mod contained;
mod dialect;
mod expr;
mod folder;
mod from_hcl;
pub(super) mod hcl;
mod json;
mod loaded;
mod module;
mod nesting;
mod recorded;
mod state_place;
pub(super) mod syntax;
mod test_file;
mod tree;
mod written;

pub use allow_list::{PROVIDER_SOURCE, check_state};
pub use backend::{BACKEND_RECORD, Backend, PRACTICE_FOLDER, state_path};
pub use contained::{check_contained, check_contained_value};
pub use dialect::{Dialect, is_override};
pub use expr::{Expr, PathPart};
pub use folder::{Folder, resolve};
pub use loaded::{Hcl, MODULE_LIST, ModuleFiles, ParsedFile};
pub use module::{Block, Module};
pub use state_place::{
    SELECTED_WORKSPACE, StatePlace, WORKSPACES_FOLDER, check_workspace_name, is_state_record, workspace_named,
};
pub use test_file::{check_test_file, is_test_file};
pub use tree::{CloudUse, Config, Instances};

/// Whether an engine loads this file as part of the module in its folder.
pub fn is_module_file(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    !name.starts_with('.') && has_suffix(name, &[".tf", ".tofu"])
}

/// Whether this file holds configuration or values for its variables.
pub fn is_input_file(path: &str) -> bool {
    is_module_file(path) || has_suffix(path, &[".tfvars"])
}

/// For a tfvars file that Terraform loads by itself, its place in the order of loading.
pub fn automatic_rank(path: &str) -> Option<u8> {
    match path.trim_end_matches(".json") {
        _ if path.contains('/') => None,
        "terraform.tfvars" => Some(0),
        name => name.ends_with(".auto.tfvars").then_some(1),
    }
}

fn has_suffix(name: &str, suffixes: &[&str]) -> bool {
    let name = name.strip_suffix(".json").unwrap_or(name);
    suffixes.iter().any(|suffix| name.ends_with(suffix))
}
