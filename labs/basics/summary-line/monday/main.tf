resource "terraform_data" "db" { triggers_replace = "postgres-15" }
resource "terraform_data" "web" { input = "large" }
resource "terraform_data" "worker" { triggers_replace = "debian-12" }
