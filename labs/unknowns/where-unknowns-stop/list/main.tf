resource "terraform_data" "api" {}

resource "terraform_data" "web" {}

locals {
  ids = [terraform_data.api.id, terraform_data.web.id]
}

output "first" { value = local.ids[0] }

output "total" { value = length(local.ids) }
