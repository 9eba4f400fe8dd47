variable "servers" {
  type    = set(string)
  default = ["api", "web"]
}

resource "terraform_data" "server" { for_each = var.servers }

resource "terraform_data" "monitor" {
  for_each = terraform_data.server
  input    = each.value.id
}
