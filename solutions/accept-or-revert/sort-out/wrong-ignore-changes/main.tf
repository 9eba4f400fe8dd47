resource "cloud_server" "web" {
  name = "web"
  size = "small"

  lifecycle {
    ignore_changes = all
  }
}

resource "cloud_bucket" "photos" {
  name       = "photos"
  versioning = true
}
