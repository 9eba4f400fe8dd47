resource "cloud_database" "orders" { name = "orders" }

resource "cloud_server" "app" {
  name  = "app"
  image = "2026.10"
  tags  = { database = cloud_database.orders.host }
}

resource "cloud_bucket" "photos" { name = "photos" }
