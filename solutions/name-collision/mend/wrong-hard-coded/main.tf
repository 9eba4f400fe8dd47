# misses: next-year
variable "engine" { default = "pg16" }

resource "cloud_database" "search" {
  name   = "search-2"
  engine = var.engine

  lifecycle {
    create_before_destroy = true
  }
}
