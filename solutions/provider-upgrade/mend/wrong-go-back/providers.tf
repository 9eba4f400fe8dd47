# misses: quiet, managed
terraform {
  required_providers {
    cloud = {
      source  = "planlab.localhost/practice/cloud"
      version = "1.0.0"
    }
  }
}
