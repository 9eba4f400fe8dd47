# misses: kept, quiet
resource "terraform_data" "orders" {
  input = "pg15"
}

resource "terraform_data" "app" {
  triggers_replace = terraform_data.orders.id
}

resource "terraform_data" "db" {
  input = "pg15"
}
