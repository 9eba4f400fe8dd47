#!/bin/sh
# Makes book/src/pictures again, by playing planlab on a real engine and drawing what its terminal shows.
set -eu
cd "$(dirname "$0")/.."
cargo test --test picture
