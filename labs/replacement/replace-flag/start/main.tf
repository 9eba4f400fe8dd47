resource "terraform_data" "server" {
  input = "small"
}

resource "terraform_data" "dns" {
  input = terraform_data.server.id
}

resource "terraform_data" "database" {}
