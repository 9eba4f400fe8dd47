resource "cloud_database" "orders" {
  name = "shop-orders"

  lifecycle {
    create_before_destroy = true
  }
}
