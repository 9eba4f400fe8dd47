resource "terraform_data" "server" {
  input            = "large"
  triggers_replace = "debian-13"

  lifecycle { create_before_destroy = true }
}
