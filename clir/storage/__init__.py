"""Files that appear whole or not at all, and the array file behind every stored format."""
