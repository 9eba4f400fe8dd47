#!/bin/sh
# misses: left-alone
terraform destroy -auto-approve
terraform apply -auto-approve
