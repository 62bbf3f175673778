"""A station: takes pictures, keeps them on disk, and sends them until the server has them."""
