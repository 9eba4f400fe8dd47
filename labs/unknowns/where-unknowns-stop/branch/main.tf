variable "own_domain" { default = true }

resource "terraform_data" "web" {}

output "host" {
  value = var.own_domain ? "shop.test" : terraform_data.web.id
}

output "status" {
  value = terraform_data.web.id == "" ? "down" : "up"
}
