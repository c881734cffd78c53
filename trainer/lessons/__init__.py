"""What a reader learns from besides marks: corrections, parts of arguments, synthetic texts and spoilt essays."""
