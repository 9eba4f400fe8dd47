#!/bin/sh
# misses: mine, settled
sed s/small/large/ terraform.tfstate >edited
mv edited terraform.tfstate
