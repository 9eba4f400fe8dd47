variable "names" {
  default = ["logs", "photos", "videos"]
}

resource "terraform_data" "bucket" {
  for_each         = toset(var.names)
  triggers_replace = each.value
}
