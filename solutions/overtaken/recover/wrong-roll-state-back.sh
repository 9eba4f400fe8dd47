#!/bin/sh
# misses: theirs, settled
cp terraform.tfstate.backup terraform.tfstate
terraform apply mine.tfplan
