resource "terraform_data" "database" {
  input = "orders"
}

resource "terraform_data" "web" {
  input = "shop"
}
