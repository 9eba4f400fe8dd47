resource "cloud_server" "worker" {
  count = 7
  name  = "worker-${count.index}"
}

resource "cloud_bucket" "photos" {
  name = "photos"
  tags = { team = "shop" }
}
