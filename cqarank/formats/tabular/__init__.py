"""Rows and cells of any table or JSON, as people and spreadsheets save them."""
