"""The static site: its builder, and the bridge that its pages call under Pyodide."""
