# misses: managed, described
resource "cloud_database" "orders" {
  name = "orders"

  lifecycle {
    ignore_changes = all
  }
}

import {
  to = cloud_database.orders
  id = "db-c921"
}
