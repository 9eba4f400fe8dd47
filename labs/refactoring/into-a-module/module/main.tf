variable "engine" { default = "pg15" }

module "orders" {
  source = "./database"
  engine = var.engine
}

resource "terraform_data" "app" { triggers_replace = module.orders.id }
