resource "cloud_server" "worker" {
  name = "worker"
}
