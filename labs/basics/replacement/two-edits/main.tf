resource "terraform_data" "server" {
  input            = "large"
  triggers_replace = "debian-13"
}
