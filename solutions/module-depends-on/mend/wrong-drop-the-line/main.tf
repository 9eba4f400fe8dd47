# misses: ordered
resource "cloud_server" "app" {
  name = "app"
  size = "large"
}

module "orders" {
  source = "./orders"
}
