#!/bin/sh
# misses: back, settled
if terraform state push terraform.tfstate.*.backup; then
  echo "an older state was accepted without -force"
  exit 1
fi
