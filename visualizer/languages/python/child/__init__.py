"""What runs in the child process. It imports only the standard library."""
