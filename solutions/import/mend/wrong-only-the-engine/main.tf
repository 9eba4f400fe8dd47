# misses: untouched, managed, described
resource "cloud_database" "orders" {
  name   = "orders"
  engine = "pg14"
}

import {
  to = cloud_database.orders
  id = "db-c921"
}
