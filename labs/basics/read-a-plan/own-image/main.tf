resource "terraform_data" "image" {
}

resource "terraform_data" "server" {
  input            = "large"
  triggers_replace = terraform_data.image.id
}
