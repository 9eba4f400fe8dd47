resource "terraform_data" "server" {
  provisioner "local-exec" {
    command = "echo 'package not found'; exit 1"
  }
}

resource "terraform_data" "dns" {
  input = terraform_data.server.id
}
