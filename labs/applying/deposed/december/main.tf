resource "cloud_server" "web" {
  name  = "web"
  image = "2026.12"

  lifecycle {
    create_before_destroy = true
  }
}
