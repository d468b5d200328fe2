"""Reports and listings: simulations, searches, replays, and the rules themselves."""
