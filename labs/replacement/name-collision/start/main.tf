variable "engine" { default = "pg15" }

resource "cloud_database" "search" {
  name   = "search"
  engine = var.engine

  lifecycle {
    create_before_destroy = true
  }
}
