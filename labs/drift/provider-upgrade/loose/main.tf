resource "cloud_bucket" "logs" {
  name = "logs"
}

resource "cloud_database" "orders" {
  name = "orders"
  size = "small"
}
