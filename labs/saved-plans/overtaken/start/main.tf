resource "terraform_data" "server" {
  input = "small"
}

resource "terraform_data" "dns" { input = "ttl=300" }
