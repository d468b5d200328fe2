"""The one game under way and its log, and all that plays, scores or replays one."""
