# misses: stamps
variable "release" { default = "1" }

resource "terraform_data" "app" {
  input = var.release
}

resource "terraform_data" "deployed" {
  input = "2026-10-01T09:00:00Z"
}
