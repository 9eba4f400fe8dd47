resource "cloud_bucket" "photos" {
  name = "photos"
}

removed {
  from = cloud_bucket.reports
}
