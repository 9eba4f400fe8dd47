resource "terraform_data" "config" {
  input = "log=debug"
}

resource "terraform_data" "tls" {}

resource "terraform_data" "server" {
  lifecycle {
    replace_triggered_by = [terraform_data.config, terraform_data.tls]
  }
}
