"""What every layer shares: messages and errors, resources, progress, and text that is too long."""
