resource "terraform_data" "database" {
  input            = "small"
  triggers_replace = "pg15"

  lifecycle {
    prevent_destroy = true
  }
}

resource "terraform_data" "cache" {}
