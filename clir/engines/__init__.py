"""The engines behind the Engine protocol."""
