"""What the commands share: the Typer application, options, help, and the console."""
