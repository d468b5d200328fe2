"""What is counted in simulated games, and how the counts become estimates."""
