resource "terraform_data" "image" {
  input            = "stable"
  triggers_replace = "2026.11"
}

resource "terraform_data" "server" {
  input = terraform_data.image.id
}

resource "terraform_data" "dashboard" {
  input = terraform_data.image.id
}
