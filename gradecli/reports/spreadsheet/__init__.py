"""Cells, styles and charts, for every workbook that we write."""
