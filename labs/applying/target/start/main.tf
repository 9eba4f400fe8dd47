resource "terraform_data" "network" { input = "open" }

resource "terraform_data" "server" { input = terraform_data.network.output }

resource "terraform_data" "dns" { input = terraform_data.server.output }

resource "terraform_data" "database" { triggers_replace = "pg15" }
