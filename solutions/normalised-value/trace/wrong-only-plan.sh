#!/bin/sh
# misses: caught
TF_LOG=debug terraform plan 2>debug.log
