replicas = 50
