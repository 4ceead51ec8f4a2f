"""From bytes to text: files and streams, packed or not."""
