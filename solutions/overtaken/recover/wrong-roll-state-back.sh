#!/bin/sh
# misses: theirs
cp terraform.tfstate.backup terraform.tfstate
terraform apply mine.tfplan
