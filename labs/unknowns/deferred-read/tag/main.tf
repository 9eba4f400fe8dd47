resource "cloud_bucket" "logs" {
  name = "logs"
  tags = { team = "shop" }
}

data "cloud_bucket" "logs" {
  name = cloud_bucket.logs.name
}

output "region" { value = data.cloud_bucket.logs.region }
