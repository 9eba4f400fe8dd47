variable "names" {
  default = ["logs", "photos", "videos"]
}

resource "terraform_data" "bucket" {
  count            = length(var.names)
  triggers_replace = var.names[count.index]
}
