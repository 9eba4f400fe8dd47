# misses: rests, waits
variable "schema_version" { default = "2" }

resource "terraform_data" "app" {
  triggers_replace = timestamp()
}

resource "terraform_data" "schema" {
  triggers_replace = var.schema_version
}
