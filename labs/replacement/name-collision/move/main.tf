variable "engine" { default = "pg16" }

resource "cloud_database" "search" {
  name   = "search-${var.engine}"
  engine = var.engine
  region = "south"

  lifecycle {
    create_before_destroy = true
  }
}
