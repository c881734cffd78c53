"""What is known of a student before their work is read: their accommodation, and their earlier work."""
