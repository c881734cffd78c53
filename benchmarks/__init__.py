"""Commands that measure the product. docs/results.md has their figures."""
