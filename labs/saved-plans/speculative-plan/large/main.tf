resource "terraform_data" "database" {
  input            = "large"
  triggers_replace = "zone-a"
}
