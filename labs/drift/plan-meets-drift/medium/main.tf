resource "cloud_server" "web" {
  name = "web"
  size = "medium"
}

resource "cloud_bucket" "photos" { name = "photos" }
