"""The screens of a game against bots, and the form in which a browser stores one."""
