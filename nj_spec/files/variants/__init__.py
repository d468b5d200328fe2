"""Variant files: what each says, `extends`, the schema and the bundled ones."""
