variable "password" { sensitive = true }

resource "cloud_database" "orders" {
  name     = "orders"
  password = var.password
}
