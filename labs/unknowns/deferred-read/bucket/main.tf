resource "cloud_bucket" "logs" {
  name = "logs"
}

data "cloud_bucket" "logs" {
  name = cloud_bucket.logs.name
}

output "region" { value = data.cloud_bucket.logs.region }
