"""Workers and relays on other machines, over NATS. Only `address` loads without nats-py."""
