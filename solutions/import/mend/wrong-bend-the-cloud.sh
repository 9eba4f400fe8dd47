#!/bin/sh
# misses: untouched, managed
terraform apply -auto-approve
