resource "terraform_data" "db" { triggers_replace = "postgres-16" }
resource "terraform_data" "web" { input = "huge" }
resource "terraform_data" "worker" { triggers_replace = "ubuntu-24" }
