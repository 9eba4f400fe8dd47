#!/bin/sh
planlab cloud edit bucket photos versioning=true
