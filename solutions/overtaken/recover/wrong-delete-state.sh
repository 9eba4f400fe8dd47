#!/bin/sh
# misses: mine
rm terraform.tfstate
terraform apply -auto-approve
