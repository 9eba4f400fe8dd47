resource "terraform_data" "server" {
  input = "medium"
}
