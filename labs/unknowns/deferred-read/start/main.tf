data "cloud_image" "shop" {
  name = "shop"
}

resource "cloud_server" "web" {
  name  = "web"
  image = data.cloud_image.shop.version
}
