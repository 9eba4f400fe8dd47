#!/bin/sh
terraform untaint terraform_data.server
terraform apply -auto-approve
