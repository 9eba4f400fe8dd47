#!/bin/sh
# misses: undo, settled, guarded
terraform apply -refresh-only -auto-approve
