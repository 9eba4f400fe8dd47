resource "terraform_data" "server" {
  input            = "small"
  triggers_replace = "debian-12"

  lifecycle { create_before_destroy = true }
}
