//! Everything on disk but the progress log: planlab's home, private copies and lasting workspaces.

mod deliver;
mod disk_folder;
mod experiment_folder;
mod file_kinds;
mod git_folder;
mod home;
mod lasting;
mod links;
mod plan_file;
mod private_copy;
mod read;
mod scratch;
mod selected;
mod shell_copy;
mod snapshot;
mod work;
mod write;

pub use deliver::{write_new, write_whole};
pub use disk_folder::DiskFolder;
pub use experiment_folder::{Checkpoint, ExperimentFolder};
pub use file_kinds::{is_editors, is_engines, is_left_out, is_state_backup};
pub use git_folder::GitFolder;
pub use home::Home;
pub use lasting::Workspace;
pub use plan_file::{
    PlanFile, backend_in_saved_plan, hcl_in_folder, hcl_in_saved_plan, is_saved_plan, unzipped,
};
pub use private_copy::PrivateCopy;
pub use read::{folder_signature, read_configuration, read_folder, read_text};
pub use scratch::Scratch;
pub use selected::{selected_workspace, use_selected_state};
pub use shell_copy::ShellCopy;
pub use snapshot::Snapshot;
pub use write::write_module_list;
