# misses: managed
resource "cloud_bucket" "logs" {
  name = "logs"

  lifecycle {
    ignore_changes = all
  }
}

resource "cloud_database" "orders" {
  name = "orders"
  size = "medium"
}
