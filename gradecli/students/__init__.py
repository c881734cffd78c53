"""Who a student is."""
