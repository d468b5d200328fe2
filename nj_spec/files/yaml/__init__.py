"""YAML as people type it: text, nodes with their places, keys, numbers and cards."""
