resource "cloud_server" "web" {
  name = "web"
  size = "small"
}

resource "cloud_bucket" "photos" {
  name       = "photos"
  versioning = true
}
