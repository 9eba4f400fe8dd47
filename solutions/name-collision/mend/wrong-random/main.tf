# misses: settles
variable "engine" { default = "pg16" }

resource "cloud_database" "search" {
  name   = "search-${uuid()}"
  engine = var.engine

  lifecycle {
    create_before_destroy = true
  }
}
