# A small web shop. It is already applied.
# Predict the plan, make the edit, and save.
#
# 1. Change the server's size to "large".
# 2. Change its image to "shop-v2". What
#    happens to the two resources below it?
# 3. Apply. Then rename "photos" to "images"
#    in the first line of its block. Can a
#    moved block keep the bucket?

resource "cloud_server" "web" {
  name  = "web"
  size  = "small"
  image = "shop-v1"
}

resource "cloud_dns_record" "shop" {
  name   = "shop.example.test"
  target = cloud_server.web.ip
}

resource "terraform_data" "smoke_test" {
  triggers_replace = cloud_server.web.id
}

resource "cloud_bucket" "photos" {
  name = "shop-photos"
}
