#!/bin/sh
terraform plan -out=mine.tfplan
terraform apply mine.tfplan
