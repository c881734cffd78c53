"""What is counted rather than read: tags, features and word statistics."""
