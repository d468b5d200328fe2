"""Games played a move at a time: by a program, from a record, or as an example."""
