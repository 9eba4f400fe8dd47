#!/bin/sh
# misses: guarded
terraform apply -auto-approve
