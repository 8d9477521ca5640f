"""Reading rows and cells from any table or JSON, as people and spreadsheets save them."""
