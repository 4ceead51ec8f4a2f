"""Formats with named columns: CSV, JSON and Parquet."""
