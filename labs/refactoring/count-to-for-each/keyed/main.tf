variable "names" {
  type    = list(string)
  default = ["photos", "logs"]
}

resource "terraform_data" "bucket" {
  for_each         = toset(var.names)
  triggers_replace = each.value
}
