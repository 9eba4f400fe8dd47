resource "cloud_server" "app" {
  name = "app"
  tags = { database = cloud_database.orders.name }
}

resource "cloud_database" "orders" {
  name = "orders"
}

resource "cloud_bucket" "photos" {
  name = "photos"
}
