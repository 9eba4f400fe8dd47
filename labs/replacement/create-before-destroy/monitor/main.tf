resource "terraform_data" "server" {
  triggers_replace = "ubuntu-24"

  lifecycle { create_before_destroy = true }
}

resource "terraform_data" "monitor" {
  triggers_replace = terraform_data.server.id
}
