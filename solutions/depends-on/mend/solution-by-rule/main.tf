variable "schema_version" { default = "2" }

resource "terraform_data" "app" {
  lifecycle {
    replace_triggered_by = [terraform_data.schema]
  }
}

resource "terraform_data" "schema" {
  triggers_replace = var.schema_version
}
