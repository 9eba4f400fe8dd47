# The shop's database.
