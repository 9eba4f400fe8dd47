# misses: kept, wired
variable "engine" {}

resource "terraform_data" "main" { triggers_replace = var.engine }

output "id" { value = terraform_data.main.id }

moved {
  from = terraform_data.database
  to   = terraform_data.main
}
