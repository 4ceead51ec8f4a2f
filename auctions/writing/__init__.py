"""Writing auctions and tables: as which bytes, and safely to where."""
