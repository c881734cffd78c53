"""Tables that hold a piece of writing in each row."""
