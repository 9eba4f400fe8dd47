# misses: grows
variable "servers" {
  type    = set(string)
  default = ["api", "web"]
}

resource "terraform_data" "server" { for_each = var.servers }

resource "terraform_data" "monitor" {
  for_each = toset(["api", "web"])
  input    = terraform_data.server[each.key].id
}
