resource "terraform_data" "cache" { input = "redis" }
resource "terraform_data" "db" { triggers_replace = "postgres-15" }
resource "terraform_data" "web" { input = "small" }
