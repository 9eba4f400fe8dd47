resource "cloud_bucket" "photos" {
  name = "photos"
}
