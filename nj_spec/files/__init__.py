"""Reading and writing variant files and game records, with diagnostics."""
