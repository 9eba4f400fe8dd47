#!/bin/sh
# misses: kept, quiet
terraform state mv terraform_data.db terraform_data.orders
