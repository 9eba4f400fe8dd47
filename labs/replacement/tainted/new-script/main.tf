resource "terraform_data" "server" {
  provisioner "local-exec" {
    command = "echo 'installing the new version'"
  }
}

resource "terraform_data" "dns" {
  input = terraform_data.server.id
}
