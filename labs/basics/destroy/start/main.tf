resource "terraform_data" "cache" {
  input = "redis"
}

resource "terraform_data" "database" {
  input = "orders"
}

resource "terraform_data" "web" {
  input = "shop"
}
