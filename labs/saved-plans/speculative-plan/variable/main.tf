variable "size" { default = "small" }

resource "terraform_data" "database" {
  input            = var.size
  triggers_replace = "zone-b"
}
