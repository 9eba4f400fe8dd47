resource "terraform_data" "database" {
  input            = "large"
  triggers_replace = "pg16"

  lifecycle {
    prevent_destroy = true
  }
}

resource "terraform_data" "cache" {}
