resource "terraform_data" "server" {
  input            = "tiny"
  triggers_replace = "2026.10"

  lifecycle {
    ignore_changes = [input]
  }
}
