"""What the server answers: the HTTP API's requests, and browsing and editing."""
