#!/bin/sh
planlab cloud list
terraform import cloud_server.worker srv-a4fe
terraform plan
