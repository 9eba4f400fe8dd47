resource "terraform_data" "server" {
  input = var.size
}
