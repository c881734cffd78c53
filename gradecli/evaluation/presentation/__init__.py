"""An evaluation's figures as tables, in the terminal and in files."""
