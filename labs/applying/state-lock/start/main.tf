resource "terraform_data" "server" {}
