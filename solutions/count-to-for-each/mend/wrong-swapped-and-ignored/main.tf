# misses: matched
variable "names" {
  type    = list(string)
  default = ["photos", "logs"]
}

resource "terraform_data" "bucket" {
  for_each         = toset(var.names)
  triggers_replace = each.value

  lifecycle {
    ignore_changes = all
  }
}

moved {
  from = terraform_data.bucket[1]
  to   = terraform_data.bucket["photos"]
}

moved {
  from = terraform_data.bucket[0]
  to   = terraform_data.bucket["logs"]
}
