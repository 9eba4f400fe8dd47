resource "terraform_data" "server" {}

resource "terraform_data" "cache" {}

resource "terraform_data" "queue" {}
