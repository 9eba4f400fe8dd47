resource "cloud_database" "orders" {
  name = "shop-orders"
}
