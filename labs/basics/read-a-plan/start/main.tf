resource "terraform_data" "backups" {
  triggers_replace = "eu-west"
}

resource "terraform_data" "dashboard" {
  input = "old layout"
}

resource "terraform_data" "web" {
  input = { region = "eu-west", replicas = 2, tls = true }
}
