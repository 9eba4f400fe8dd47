# misses: quiet, managed
resource "cloud_database" "orders" {
  name = "orders"
  size = "medium"
}
