//! What planlab needs of the machine, with no knowledge of Terraform.

pub mod confine;
pub mod git;
pub mod jq;
pub mod process;
pub mod secret;
