# Nothing is managed here yet.
