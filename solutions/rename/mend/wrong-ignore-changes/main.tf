# misses: kept, quiet
resource "terraform_data" "orders" {
  input = "pg15"

  lifecycle {
    ignore_changes = all
  }
}

resource "terraform_data" "app" {
  triggers_replace = terraform_data.orders.id
}
