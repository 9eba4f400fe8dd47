resource "cloud_server" "web" {
  name  = "web"
  image = "2026.11"
  size  = "large"
}

resource "cloud_bucket" "photos" { name = "photos" }
