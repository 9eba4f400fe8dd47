resource "terraform_data" "config" {
  input = "log=info"
}

resource "terraform_data" "server" {
  lifecycle {
    replace_triggered_by = [terraform_data.config]
  }
}
