# It has no values of its own.
