resource "terraform_data" "bucket" {
  for_each         = toset(["logs", "photos"])
  triggers_replace = each.value
}

moved {
  from = terraform_data.bucket[0]
  to   = terraform_data.bucket["photos"]
}

moved {
  from = terraform_data.bucket[1]
  to   = terraform_data.bucket["logs"]
}
