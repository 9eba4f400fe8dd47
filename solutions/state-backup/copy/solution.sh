#!/bin/sh
terraform state pull >backup.tfstate
terraform state list
terraform state show cloud_database.orders >database.txt
