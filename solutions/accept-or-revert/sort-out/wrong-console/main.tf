resource "cloud_server" "web" {
  name = "web"
  size = "large"
}

resource "cloud_bucket" "photos" {
  name       = "photos"
  versioning = true
}
