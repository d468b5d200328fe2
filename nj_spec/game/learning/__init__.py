"""The PettingZoo environment, for learning programs."""
