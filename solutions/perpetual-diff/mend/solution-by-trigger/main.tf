variable "release" { default = "1" }

resource "terraform_data" "app" {
  input = var.release
}

resource "terraform_data" "deployed" {
  input = timestamp()

  lifecycle {
    ignore_changes       = [input]
    replace_triggered_by = [terraform_data.app]
  }
}
