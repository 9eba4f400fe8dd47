resource "terraform_data" "database" {
  input = "medium"
}
