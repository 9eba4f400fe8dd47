resource "terraform_data" "database" {
  input            = "medium"
  triggers_replace = "zone-a"
}
