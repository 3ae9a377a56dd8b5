"""What a browser is sent: the page, the TV and the album. It knows nothing of HTTP."""
