"""Many auctions at once, with NumPy. `arrays.py` is the public face of this."""
