#!/bin/sh
# misses: undo
planlab cloud edit bucket photos versioning=true
