resource "terraform_data" "dashboard" {
}

resource "terraform_data" "web" {
  input = { region = "eu-west", replicas = 2, tls = true }
}
