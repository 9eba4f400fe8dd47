# The shop's database.
resource "terraform_data" "database" {
  input = "large"

  lifecycle { prevent_destroy = true }
}
