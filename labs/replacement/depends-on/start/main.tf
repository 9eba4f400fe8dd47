variable "schema_version" { default = "1" }

resource "terraform_data" "app" {
  depends_on = [terraform_data.schema]
}

resource "terraform_data" "schema" {
  triggers_replace = var.schema_version
}
