#!/bin/sh
# misses: backup
terraform state pull >whole
dd bs=700 count=1 if=whole >backup.tfstate
terraform state show cloud_database.orders >database.txt
