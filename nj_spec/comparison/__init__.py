"""What differs between variants, a deal where it matters, and by how much."""
