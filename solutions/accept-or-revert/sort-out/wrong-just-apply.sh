#!/bin/sh
# misses: keep, guarded
terraform apply -auto-approve
