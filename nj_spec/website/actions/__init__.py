"""What the pages can ask for. Each action takes a `Request` and returns a `Reply`."""
