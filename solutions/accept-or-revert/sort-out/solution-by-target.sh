#!/bin/sh
terraform apply -target=cloud_bucket.photos -auto-approve
sed s/small/large/ main.tf >edited
mv edited main.tf
