resource "terraform_data" "database" {
  input = "orders"
}

resource "terraform_data" "app" {
  input = "postgres://${terraform_data.database.id}/orders"
}
