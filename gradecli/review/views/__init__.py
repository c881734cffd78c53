"""What each screen shows. They change nothing, and the templates lay them out."""
