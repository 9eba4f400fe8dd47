#!/bin/sh
# misses: rest
terraform apply -target=terraform_data.server -auto-approve
terraform plan -target=terraform_data.server -out=rest.tfplan
