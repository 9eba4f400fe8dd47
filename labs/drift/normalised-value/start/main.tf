variable "host" { default = "Web.Example.test" }

resource "cloud_dns_record" "shop" {
  name   = "shop.test"
  target = var.host
}
