"""What is said while a game is played or scored."""
