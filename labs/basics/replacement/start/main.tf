resource "terraform_data" "server" {
  input            = "small"
  triggers_replace = "debian-11"
}
