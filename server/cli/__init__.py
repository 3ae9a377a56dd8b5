"""The commands and their options. It builds the server's parts and starts them."""
