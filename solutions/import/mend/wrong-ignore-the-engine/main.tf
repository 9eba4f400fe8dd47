# misses: described
resource "cloud_database" "orders" {
  name = "orders"
  size = "large"

  lifecycle {
    ignore_changes = [engine]
  }
}

import {
  to = cloud_database.orders
  id = "db-c921"
}
