resource "cloud_bucket" "logs" {
  name       = "logs"
  versioning = false
}

resource "cloud_database" "orders" {
  name = "orders"
  size = "medium"
}
