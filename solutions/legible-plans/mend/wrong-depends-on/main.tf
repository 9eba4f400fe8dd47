# misses: legible, varies
variable "env" { default = "staging" }

resource "terraform_data" "project" {
  input = { env = var.env, owner = "platform" }
}

resource "terraform_data" "bucket" {
  triggers_replace = "${terraform_data.project.output.env}-logs"
  depends_on       = [terraform_data.project]
}
