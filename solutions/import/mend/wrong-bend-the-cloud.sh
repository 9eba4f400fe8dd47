#!/bin/sh
# misses: untouched, managed, described
terraform apply -auto-approve
