"""The printed kit, for one table or for a crowd."""
