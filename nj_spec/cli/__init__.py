"""The commands: parse arguments, call the library, print. Each imports what it needs, late."""
