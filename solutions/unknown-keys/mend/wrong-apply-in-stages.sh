#!/bin/sh
# misses: plans, watches, grows
terraform apply -auto-approve -target=terraform_data.server
