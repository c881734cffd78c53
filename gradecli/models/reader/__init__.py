"""The model that reads: errors word by word, then the argument sentence by sentence."""
