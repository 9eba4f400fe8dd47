resource "cloud_server" "web" {
  name = "web"
  size = "huge"
}

resource "cloud_bucket" "photos" {
  name       = "photos"
  versioning = true
}
