resource "terraform_data" "image" {
  input            = "stable"
  triggers_replace = "2026.10"
}

resource "terraform_data" "server" {
  triggers_replace = terraform_data.image.id
}

resource "terraform_data" "dashboard" {
  input = terraform_data.image.id
}
