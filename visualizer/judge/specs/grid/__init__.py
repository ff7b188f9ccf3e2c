"""What the Specs of grid problems share."""
