#!/bin/sh
# misses: forgets
terraform state rm cloud_bucket.reports
