variable "env" { default = "staging" }

resource "terraform_data" "project" {
  input = { env = var.env, owner = "platform" }
}

locals {
  env = var.env
}

resource "terraform_data" "bucket" {
  triggers_replace = "${local.env}-logs"
}
