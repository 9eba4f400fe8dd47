resource "terraform_data" "server" {
  input            = "large"
  triggers_replace = "2026.10"

  lifecycle {
    ignore_changes = [input]
  }
}
