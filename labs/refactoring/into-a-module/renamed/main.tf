variable "engine" { default = "pg15" }

module "store" {
  source = "./database"
  engine = var.engine
}

resource "terraform_data" "app" { triggers_replace = module.store.id }
