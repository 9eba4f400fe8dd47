resource "cloud_database" "orders" {
  name = "orders"
}
