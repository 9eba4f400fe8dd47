resource "cloud_server" "web" {
  name = "web"
}

resource "cloud_dns_record" "shop" {
  name   = "shop.test"
  target = cloud_server.web.ip
}
