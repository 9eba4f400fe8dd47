#!/bin/sh
# misses: rest
terraform plan -out=rest.tfplan
terraform apply -target=terraform_data.server -auto-approve
