#!/bin/sh
terraform apply -target=terraform_data.server -auto-approve
terraform plan -out=rest.tfplan
