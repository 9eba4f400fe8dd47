resource "terraform_data" "database" {
  input            = "huge"
  triggers_replace = "zone-b"
}
