resource "terraform_data" "database" {
  input            = "small"
  triggers_replace = "zone-a"
}
