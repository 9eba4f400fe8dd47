variable "release" { default = "1" }

resource "terraform_data" "app" {
  input = var.release
}

resource "terraform_data" "deployed" {
  input            = timestamp()
  triggers_replace = var.release

  lifecycle {
    ignore_changes = [input]
  }
}
