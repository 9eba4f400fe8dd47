resource "terraform_data" "network" {
  triggers_replace = "10.0.0.0/16"
}

resource "terraform_data" "server" {
  triggers_replace = terraform_data.network.id

  lifecycle { create_before_destroy = true }
}
