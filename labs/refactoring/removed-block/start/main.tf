resource "cloud_bucket" "photos" {
  name = "photos"
}

resource "cloud_bucket" "reports" {
  name = "reports"
}
