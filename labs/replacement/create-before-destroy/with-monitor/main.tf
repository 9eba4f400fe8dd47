resource "terraform_data" "server" {
  triggers_replace = "debian-13"

  lifecycle { create_before_destroy = true }
}

resource "terraform_data" "monitor" {
  triggers_replace = terraform_data.server.id
}
