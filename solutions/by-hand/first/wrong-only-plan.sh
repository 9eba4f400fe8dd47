#!/bin/sh
# misses: made, recorded
terraform init
terraform plan
