variable "schema_version" { default = "2" }

resource "terraform_data" "app" {
}

resource "terraform_data" "schema" {
  triggers_replace = var.schema_version
}
