variable "names" {
  type    = list(string)
  default = ["logs", "photos"]
}

resource "terraform_data" "bucket" {
  count            = length(var.names)
  triggers_replace = var.names[count.index]
}
