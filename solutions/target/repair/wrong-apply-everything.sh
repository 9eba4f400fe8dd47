#!/bin/sh
# misses: spared
terraform apply -auto-approve
terraform plan -out=rest.tfplan
