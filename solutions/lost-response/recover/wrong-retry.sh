#!/bin/sh
# misses: adopted, single
terraform apply -auto-approve
