variable "env" { default = "staging" }

resource "terraform_data" "project" {
  input = { env = var.env, owner = "platform" }
}

resource "terraform_data" "bucket" {
  triggers_replace = "${var.env}-logs"
}
