variable "engine" { default = "pg16" }

resource "cloud_database" "search" {
  name   = "search-${var.engine}"
  engine = var.engine

  lifecycle {
    create_before_destroy = true
  }
}
