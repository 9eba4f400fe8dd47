variable "engine" { default = "pg15" }

resource "terraform_data" "database" { triggers_replace = var.engine }

resource "terraform_data" "app" { triggers_replace = terraform_data.database.id }
