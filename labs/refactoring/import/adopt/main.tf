resource "cloud_database" "orders" {
  name = "orders"
}

import {
  to = cloud_database.orders
  id = "db-c921"
}
