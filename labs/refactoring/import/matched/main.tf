resource "cloud_database" "orders" {
  name   = "orders"
  engine = "pg14"
  size   = "large"
}

import {
  to = cloud_database.orders
  id = "db-c921"
}
