#!/bin/sh
terraform state push -force terraform.tfstate.*.backup
