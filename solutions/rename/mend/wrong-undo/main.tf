# misses: kept
resource "terraform_data" "db" {
  input = "pg15"
}

resource "terraform_data" "app" {
  triggers_replace = terraform_data.db.id
}
