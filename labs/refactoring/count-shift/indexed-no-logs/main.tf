variable "names" {
  default = ["photos", "videos"]
}

resource "terraform_data" "bucket" {
  for_each         = { for i, name in var.names : i => name }
  triggers_replace = each.value
}
