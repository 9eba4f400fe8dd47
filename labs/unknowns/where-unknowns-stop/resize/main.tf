resource "terraform_data" "settings" {
  input = { region = "north", size = "large" }
}

resource "terraform_data" "backup" {
  triggers_replace = terraform_data.settings.input.region
}

resource "terraform_data" "cache" {
  triggers_replace = terraform_data.settings.output.region
}
