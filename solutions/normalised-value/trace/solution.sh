#!/bin/sh
TF_LOG=debug terraform apply -auto-approve 2>debug.log
grep API debug.log
