# misses: waits
variable "schema_version" { default = "2" }

resource "terraform_data" "app" {
  triggers_replace = var.schema_version
}

resource "terraform_data" "schema" {
  triggers_replace = var.schema_version
}
