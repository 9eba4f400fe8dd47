# misses: watches
variable "servers" {
  type    = set(string)
  default = ["api", "web"]
}

resource "terraform_data" "server" { for_each = var.servers }

resource "terraform_data" "monitor" {
  for_each = var.servers
  input    = terraform_data.server["api"].id
}
