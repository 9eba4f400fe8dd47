# misses: follows
variable "schema_version" { default = "2" }

resource "terraform_data" "app" {
  input = terraform_data.schema.id
}

resource "terraform_data" "schema" {
  triggers_replace = var.schema_version
}
