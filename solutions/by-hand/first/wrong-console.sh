#!/bin/sh
# misses: recorded
planlab cloud create server web
