#!/bin/sh
# misses: keep
terraform apply -auto-approve
sed s/small/large/ main.tf >edited
mv edited main.tf
terraform apply -auto-approve
