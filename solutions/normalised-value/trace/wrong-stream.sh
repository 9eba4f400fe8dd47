#!/bin/sh
# misses: logged, caught
TF_LOG=debug terraform apply -auto-approve >debug.log
