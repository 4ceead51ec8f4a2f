"""Tasks on several cores or machines. Nothing here knows bridge."""
