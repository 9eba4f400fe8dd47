#!/bin/sh
TF_LOG=debug TF_LOG_PATH=debug.log terraform apply -auto-approve
