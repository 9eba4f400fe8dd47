#!/bin/sh
terraform plan
terraform apply -auto-approve
