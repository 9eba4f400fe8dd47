# misses: any-host
variable "host" { default = "web.example.test" }

resource "cloud_dns_record" "shop" {
  name   = "shop.test"
  target = var.host
}
