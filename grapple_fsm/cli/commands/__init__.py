"""The commands. `app.py` lists them."""
