"""Opens untrusted files and archives, within limits."""
