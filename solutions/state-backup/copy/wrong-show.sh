#!/bin/sh
# misses: backup, found
terraform show >backup.tfstate
terraform show >database.txt
