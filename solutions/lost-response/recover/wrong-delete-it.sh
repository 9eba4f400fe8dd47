#!/bin/sh
# misses: adopted
planlab cloud delete server worker
terraform apply -auto-approve
