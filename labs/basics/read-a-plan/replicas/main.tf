resource "terraform_data" "dashboard" {
}

resource "terraform_data" "web" {
  input = { region = "eu-west", replicas = 4, tls = true }
}
