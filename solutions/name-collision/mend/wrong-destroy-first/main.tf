# misses: no-gap
variable "engine" { default = "pg16" }

resource "cloud_database" "search" {
  name   = "search"
  engine = var.engine

  lifecycle {
    create_before_destroy = false
  }
}
