resource "cloud_database" "orders" { name = "orders" }

resource "cloud_server" "web" { name = "web" }

resource "cloud_server" "worker" { name = "worker" }
