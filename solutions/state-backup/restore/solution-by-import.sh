#!/bin/sh
terraform import cloud_database.orders db-c921
