resource "terraform_data" "server" {
  input = "large"
}

resource "terraform_data" "dns" { input = "ttl=300" }
