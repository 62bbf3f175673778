"""Pictures: how they come in from stations, cameras and stacks, and how judges see them."""
