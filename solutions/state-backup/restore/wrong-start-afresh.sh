#!/bin/sh
# misses: back
planlab cloud delete database orders
terraform apply -auto-approve
